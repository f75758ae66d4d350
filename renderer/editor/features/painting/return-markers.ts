import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  TorusGeometry,
  type BufferGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { COLOURS } from '../../../scene/colours.ts'
import { LAYERS } from '../../viewport/layers.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { safePatches } from './patch-store.ts'

/** From a return point to the tip of its arrow, in metres. */
export const ARROW_LENGTH = 0.95
const LIFT = 0.04

/** A post in a ring, with an arrow the way the player will face, or with a cross if the patch is bad. */
function markerGeometry(isBad: boolean): BufferGeometry {
  const ring = new TorusGeometry(0.3, 0.035, 6, 28).rotateX(Math.PI / 2)
  const post = new CylinderGeometry(0.025, 0.025, 1.5, 8).translate(0, 0.75, 0)
  const bars = [1, -1].flatMap((way) =>
    [0, 1].map((side) =>
      new BoxGeometry(0.55, 0.09, 0.09)
        .rotateZ((way * Math.PI) / 4)
        .rotateY((side * Math.PI) / 2)
        .translate(0, 1.6, 0),
    ),
  )
  const shaft = new BoxGeometry(0.07, 0.05, 0.4).translate(0, 0, -0.5)
  const head = new ConeGeometry(0.17, 0.32, 12)
    .rotateX(-Math.PI / 2)
    .scale(1, 0.3, 1)
    .translate(0, 0, 0.16 - ARROW_LENGTH)
  const pennant = new ConeGeometry(0.14, 0.5, 12)
    .rotateX(-Math.PI / 2)
    .scale(0.3, 1, 1)
    .translate(0, 1.36, -0.25)
  return mergeGeometries([ring, post, ...(isBad ? bars : [shaft, head, pennant])]).translate(0, LIFT, 0)
}

export function drawReturnPoints(viewport: Viewport): void {
  const { editor } = viewport
  const [sound, bad] = [COLOURS.safe, COLOURS.problem].map(
    (color, index) =>
      new Mesh(
        markerGeometry(index === 1),
        new MeshLambertMaterial({ color, emissive: color, emissiveIntensity: 0.5 }),
      ),
  )
  const markers = new Group()
  viewport.scene.add(markers)

  safePatches.of(editor).subscribe(() => viewport.redraw())
  let shown: unknown[] = []
  viewport.beforeDraw(() => {
    const { patches } = safePatches.of(editor).getState()
    if (shown[0] === patches && shown[1] === viewport.level.revision) return
    shown = [patches, viewport.level.revision]
    markers.clear()
    for (const { object, point, fault } of patches) {
      if (!viewport.level.find(object)?.visible) continue
      const marker = (fault ? bad : sound).clone()
      marker.position.set(...point.position)
      marker.rotation.y = MathUtils.degToRad(point.yaw)
      marker.layers.set(LAYERS.volumes)
      markers.add(marker)
    }
  })
}
