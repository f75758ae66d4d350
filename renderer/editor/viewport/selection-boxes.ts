import {
  BufferGeometry,
  GreaterDepth,
  LineBasicMaterial,
  LineSegments,
  Vector3,
  type Box3,
  type Matrix4,
} from 'three'
import { edgesRound } from '../../../core/geometry/exact-hull.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import { brushEdges } from '../../../core/level/shapes/brush.ts'
import { roomPlanOf } from '../../../core/level/shapes/room-plan.ts'
import { COLOURS } from '../../scene/colours.ts'
import { LAYERS } from './layers.ts'
import type { Drawn } from './level/level-view.ts'
import type { Viewport } from './viewport.ts'

/** In metres. An outline stands off by this much, so that its own object does not hide it. */
const CLEAR = 0.004
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7]

/** The ends of a box's twelve edges. */
export function boxEdges({ min, max }: Box3, matrix?: Matrix4): Vector3[] {
  return EDGES.map((n) => {
    const corner = new Vector3((n & 1 ? max : min).x, (n & 2 ? max : min).y, (n & 4 ? max : min).z)
    return matrix ? corner.applyMatrix4(matrix) : corner
  })
}

/** A box round a brush, or round a room with its own outline, would say little of where it is. */
function outlineOf({ placed, localBox, matrix }: Drawn): Vector3[] {
  const { shape } = placed.object
  const grown = localBox.clone().expandByScalar(CLEAR)
  const swell = grown.getSize(new Vector3()).divide(localBox.getSize(new Vector3()))
  const inWorld = (end: Triple): Vector3 => new Vector3(...end).multiply(swell).applyMatrix4(matrix)
  if (shape?.type === 'brush') return brushEdges(shape).map(inWorld)
  if (shape?.type !== 'room' || !shape.outline) return boxEdges(grown, matrix)
  const top = shape.size[1] / 2
  return edgesRound(roomPlanOf(shape).outer).flatMap(([[a, b], [c, d]]) =>
    [-top, top]
      .flatMap((y) => [inWorld([a, y, b]), inWorld([c, y, d])])
      .concat(inWorld([a, -top, b]), inWorld([a, top, b])),
  )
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
      if (own && !own.localBox.isEmpty()) return outlineOf(own)
      const whole = viewport.level.boundsOf([id])
      return whole.isEmpty() ? [] : boxEdges(whole.expandByScalar(CLEAR))
    })
    outlines[0].geometry.dispose()
    outlines[0].geometry = outlines[1].geometry = new BufferGeometry().setFromPoints(points)
  })
}
