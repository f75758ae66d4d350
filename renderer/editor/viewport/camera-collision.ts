import { Vector3 } from 'three'
import { createWalker, type Walker } from '../../../core/collision/walker.ts'
import type { Editor } from '../document/editor.ts'
import { perLevel } from '../document/per-level.ts'
import type { Solids } from '../document/solids.ts'
import { cameraCollides } from './view-settings.ts'

const RADIUS = 0.25
const SPHERE = { radius: RADIUS, height: 2 * RADIUS, stepHeight: 0, maxSlope: 0, gravity: 0, jumpHeight: 0 }

const obstaclesOf = perLevel((): { solids?: Promise<Solids>; sphere?: Walker } => ({}))

/** As much of a move as a sphere round the eye can make, if the designer wants it kept out of walls. */
export function slideCamera(editor: Editor, eye: Vector3, move: Vector3): Vector3 {
  if (!cameraCollides.get()) return move
  const solids = editor.solids.bake('all')
  const known = obstaclesOf(editor)
  if (solids !== known.solids)
    solids.then(({ world }) => (known.sphere = createWalker(world, SPHERE)), editor.reportError)
  known.solids = solids
  const { sphere } = known
  const feet = eye.clone().setY(eye.y - RADIUS)
  // An eye that is already in a wall must be free to leave it.
  if (!sphere?.fits(feet.x, feet.y, feet.z)) return move
  sphere.teleport(feet.x, feet.y, feet.z)
  sphere.glide(move)
  return new Vector3().copy(sphere.position).sub(feet)
}
