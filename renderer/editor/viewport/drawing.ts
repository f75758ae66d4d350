import type { Box3, Ray } from 'three'
import type { Drawn } from './level/level-view.ts'
import type { PickHit } from './picking.ts'

/** A flat drawing of one storey, shown from the top in place of the 3D scene. Tools meet the level as it shows it. */
export interface Drawing {
  /** The height at which things are put where there is nothing under the pointer. */
  readonly floor: number
  /** What is drawn under the pointer, topmost first. `pick` meets the real shapes under a height. */
  pickAll: (ray: Ray, pick: (under: number) => PickHit[], wanted: (drawn: Drawn) => boolean) => PickHit[]
  /** Whether something can be built there, and be on this storey. */
  bears: (hit: PickHit) => boolean
  shows: (drawn: Drawn) => boolean
  /** A level ray at the face of the wall that is under or near the pointer, if there is one. */
  facingWall: (ray: Ray) => Ray | undefined
  /** Brings a box into view, on its own storey. With none, all of this storey. */
  frame: (box?: Box3) => void
}
