import { Vector3 } from 'three'
import { createWalker, type Walker } from '../../../core/collision/walker.ts'
import { levelSolids, type Solids } from '../document/solids.ts'
import { reportError } from '../../ui/notices.ts'
import { cameraCollides } from './view-settings.ts'

const RADIUS = 0.25
const SPHERE = { radius: RADIUS, height: 2 * RADIUS, stepHeight: 0, maxSlope: 0, gravity: 0, jumpHeight: 0 }

let asked: Promise<Solids> | undefined
let sphere: Walker | undefined

/** As much of a move as a sphere round the eye can make, if the designer wants it kept out of walls. */
export function slideCamera(eye: Vector3, move: Vector3): Vector3 {
  if (!cameraCollides.get()) return move
  const solids = levelSolids('all')
  if (solids !== asked) solids.then(({ world }) => (sphere = createWalker(world, SPHERE)), reportError)
  asked = solids
  const feet = eye.clone().setY(eye.y - RADIUS)
  // An eye that is already in a wall must be free to leave it.
  if (!sphere?.fits(feet.x, feet.y, feet.z)) return move
  sphere.teleport(feet.x, feet.y, feet.z)
  sphere.glide(move)
  return new Vector3().copy(sphere.position).sub(feet)
}
