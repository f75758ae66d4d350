import {
  BufferGeometry,
  GreaterDepth,
  LineBasicMaterial,
  LineSegments,
  Vector3,
  type Box3,
  type Matrix4,
} from 'three'
import { COLOURS } from '../../scene/colours.ts'
import { LAYERS } from './layers.ts'
import type { Viewport } from './viewport.ts'

const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7]

/** The ends of a box's twelve edges. */
export function boxEdges({ min, max }: Box3, matrix?: Matrix4): Vector3[] {
  return EDGES.map((n) => {
    const corner = new Vector3((n & 1 ? max : min).x, (n & 2 ? max : min).y, (n & 4 ? max : min).z)
    return matrix ? corner.applyMatrix4(matrix) : corner
  })
}

/** Outlines each selected object, faintly where something hides it. */
export function drawSelectionBoxes(viewport: Viewport): void {
  const line = { color: COLOURS.selection, transparent: true, depthWrite: false, toneMapped: false }
  const materials = [
    new LineBasicMaterial(line),
    new LineBasicMaterial({ ...line, opacity: 0.3, depthFunc: GreaterDepth }),
  ]
  const outlines = materials.map((material) => new LineSegments(new BufferGeometry(), material))
  for (const outline of outlines) outline.layers.set(LAYERS.inspection)
  viewport.scene.add(...outlines)
  let revision = -1

  viewport.beforeDraw(() => {
    if (revision === viewport.level.revision) return
    revision = viewport.level.revision
    const { selection, mode } = viewport.editor.state
    const points = (mode === 'editing' ? selection : []).flatMap((id) => {
      const own = viewport.level.drawn.get(id)?.[0]
      if (own && !own.localBox.isEmpty())
        return boxEdges(own.localBox.clone().expandByScalar(0.004), own.matrix)
      const whole = viewport.level.boundsOf([id])
      return whole.isEmpty() ? [] : boxEdges(whole.expandByScalar(0.004))
    })
    outlines[0].geometry.dispose()
    outlines[0].geometry = outlines[1].geometry = new BufferGeometry().setFromPoints(points)
  })
}
