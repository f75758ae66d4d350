import { boundsMeet } from '../../geometry/bounds.ts'
import type { Thing } from '../baked.ts'
import type { Stage } from '../stage.ts'
import { boxOf, soleOf, TOUCH, type Crate } from './crate.ts'
import { grown, meetsHazard, motionOn, platesUnder, pointsUnder, solidsIn } from './queries.ts'

/** How a crate stands, on the stage as it is arranged. */
export interface Footing {
  /** What bears it. Static ground is `undefined`. */
  supports: (Thing | undefined)[]
  plates: Thing[]
  /** It is in a hazard, or something has appeared inside it. */
  isLost: boolean
}

interface Known {
  footing: Footing
  /** The stage's count of changes when it was last found true, and the things that were then near. */
  at: number
  near: Thing[]
}

/** Nothing farther from a crate than this has a part in its footing, in metres. */
const NEAR = 0.2
/** Halvings of one tick's fall, to find where it ends. */
const HALVINGS = 16

const known = new WeakMap<Stage, Map<Crate, Known>>()

/** It is worked out again only when something near has changed, so a crate at rest costs a tick next to nothing. */
export function footingOf(stage: Stage, crate: Crate): Footing {
  const crates = known.get(stage) ?? new Map<Crate, Known>()
  known.set(stage, crates)
  const last = crates.get(crate)
  if (last?.at === stage.changes) return last.footing

  const motion = motionOn(stage, crate)
  const around = grown(stage.boundsOf(crate), NEAR)
  const isNear = (thing: Thing): boolean => boundsMeet(around, stage.boundsOf(thing))
  const { things } = stage.logic
  if (
    last &&
    !things.some(
      (thing) => stage.changedAt[thing.number] > last.at && (last.near.includes(thing) || isNear(thing)),
    )
  ) {
    last.at = stage.changes
    return last.footing
  }
  const inside = boxOf(crate, motion, TOUCH)
  const footing = {
    supports: solidsIn(stage, crate, soleOf(crate, motion)),
    plates: platesUnder(stage, pointsUnder(crate, motion)),
    isLost: meetsHazard(stage, inside) || solidsIn(stage, crate, inside).some(Boolean),
  }
  crates.set(crate, { footing, at: stage.changes, near: things.filter(isNear) })
  return footing
}

/** How much of this fall a crate with nothing under it can make. */
export function freeFall(stage: Stage, crate: Crate, most: number): number {
  const hits = (depth: number): boolean =>
    solidsIn(stage, crate, boxOf(crate, motionOn(stage, crate), TOUCH, -depth, 0)).length > 0
  if (!hits(most)) return most
  let [free, blocked] = [0, most]
  for (let n = 0; n < HALVINGS; n++) {
    const middle = (free + blocked) / 2
    if (hits(middle)) blocked = middle
    else free = middle
  }
  return free
}
