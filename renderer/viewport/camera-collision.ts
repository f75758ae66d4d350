import { Vector3 } from 'three'
import type { World } from '../../core/collision/world.ts'
import { levelSolids, type Solids } from '../state/solids.ts'
import { reportError } from '../ui/notices.ts'
import { cameraCollides } from './view-settings.ts'

const RADIUS = 0.25
/** Kept off a surface, so that the next sweep along it does not start in touch. */
const GAP = 0.005
const SLIDES = 3

let asked: Promise<Solids> | undefined
let world: World | undefined

/** As much of a move as a sphere round the eye can make, if the designer wants it kept out of walls. */
export function slideCamera(eye: Vector3, move: Vector3): Vector3 {
  if (!cameraCollides.get()) return move
  const solids = levelSolids('all')
  if (solids !== asked) solids.then((ready) => (world = ready.world), reportError)
  asked = solids
  // An eye that is already in a wall must be free to leave it.
  if (!world || world.overlapSphere(eye, RADIUS).length > 0) return move

  const at = eye.clone()
  const rest = move.clone()
  for (let slide = 0; slide < SLIDES && rest.lengthSq() > 1e-10; slide++) {
    const hit = world.sweepSphere(at, RADIUS, rest, rest.length())
    const travel = hit ? rest.clone().setLength(Math.max(0, hit.distance - GAP)) : rest.clone()
    at.add(travel)
    rest.sub(travel)
    if (hit)
      rest
        .projectOnPlane(new Vector3().copy(hit.normal))
        .addScaledVector(new Vector3().copy(hit.normal), GAP / 10)
  }
  return at.sub(eye)
}
