import { boxMeetsCapsule } from '../../geometry/box.ts'
import { transformPoint } from '../../geometry/transform.ts'
import { add, distance, fromTriple, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Logic, Thing } from '../../play/baked.ts'
import { obey } from '../../play/commands.ts'
import { boxOf, carriedIn, crateState, motionTo, TOUCH, type Crate } from '../../play/crates/crate.ts'
import { landingUnder, mayLift } from '../../play/crates/landing.ts'
import { motionOn } from '../../play/crates/queries.ts'
import type { Command } from '../../play/input.ts'
import type { Puzzle } from '../../play/puzzle.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Stage } from '../../play/stage.ts'
import { lengthOf } from '../ground/heading.ts'
import { spotsOf, type Spot, type Spots } from './spots.ts'
import { EMPTY, offStage, type SpotState } from './states.ts'

// What the player does with crates, as changes to spots. Where they can do it from is for the game's own rules to say.

interface CrateAct {
  key: string
  command: Command
  thing: Thing
  act: () => void
}

/** A crate is lowered from this far over its spot, in metres. */
export const LOWERED = 0.05
/** The room that the player leaves round a crate, so that a replay need not be exact. */
const MARGIN = 0.08

export function crateActs(puzzle: Puzzle, spots: Spots): CrateAct[] {
  return spots.all.flatMap((spot, number): CrateAct[] => [
    {
      key: `pick up at ${number}`,
      command: { type: 'use', object: spot.crate.id },
      thing: spot.body,
      act: () => pickUp(puzzle, spots, spot),
    },
    {
      key: `set down at ${number}`,
      command: { type: 'set-down' },
      thing: spot.berth,
      act: () => putDown(puzzle, spots, spot),
    },
  ])
}

/** In place of `Puzzle.begin`. */
export function beginWithSpots(puzzle: Puzzle, spots: Spots): void {
  puzzle.signal({ when: 'start' })
  puzzle.answer()
  weigh(
    puzzle,
    spots,
    spots.all.flatMap(({ plates }) => plates),
  )
}

/** After any run of the rules: a crate that they sent back takes a free start of its kind. */
export function landReturned(puzzle: Puzzle, spots: Spots): void {
  for (const event of puzzle.events) {
    if (event.type !== 'returned') continue
    const crate = puzzle.find(event.object) as Crate
    const start = spots.all.find(
      (spot) =>
        spot.purpose === 'start' && spots.kinds.get(spot.crate) === crate && stateOf(puzzle, spot).absent,
    )
    if (start) fill(puzzle, spots, start, crate)
  }
}

/** Whether feet here let the player pick a crate up from a spot's body, or set one down on its berth. The stage must be arranged. */
export function feetAllow(stage: Stage, spot: Spot, thing: Thing, feet: Vec3, crouching: boolean): boolean {
  const { crate, body } = spot
  const { radius, height } = stage.logic.player
  const base = transformPoint(motionOn(stage, body), fromTriple(body.arrival.position))
  const motion = motionTo(crate, base, body.arrival.yaw)
  const bearer = { position: toTriple(feet), yaw: 0, pitch: 0, crouching }
  if (isInside(stage.logic, spot, feet)) return false
  const [foot, head] = [radius, height - radius].map((y) => add(feet, vec3(0, y, 0)))
  if (thing !== body && boxMeetsCapsule(boxOf(crate, motion), foot, head, radius + MARGIN)) return false
  if (thing === body) return mayLift(stage, crate, bearer, motion)
  const landing = landingUnder(stage, crate, bearer, add(base, vec3(0, LOWERED, 0)), body.arrival.yaw)
  return !landing.refusal && distance(fromTriple(landing.position), base) < 2 * TOUCH
}

/** Whether a real crate could be in the way there, on a spot that the search takes to be in nobody's. */
export function mayBeInCrate(logic: Logic, feet: Vec3): boolean {
  return spotsOf(logic)?.all.some((spot) => isInside(logic, spot, feet)) === true
}

/** Whether the act is one with a crate. */
export function isCrateAct({ logic }: Pick<Puzzle, 'logic'>, thing: Thing | undefined): boolean {
  return thing !== undefined && spotsOf(logic)?.byThing.has(thing) === true
}

/** Such a crate may stand any way round. */
function isInside({ player }: Logic, { isClear, crate, body }: Spot, feet: Vec3): boolean {
  const [width, , depth] = crate.box.size
  return (
    isClear &&
    distance(feet, fromTriple(body.arrival.position)) < lengthOf(width, depth) / 2 + player.radius + MARGIN
  )
}

function stateOf(puzzle: Puzzle, { body }: Spot): SpotState {
  return puzzle.stateOf(body) as SpotState
}

function pickUp(puzzle: Puzzle, spots: Spots, spot: Spot): void {
  const own = stateOf(puzzle, spot)
  if (own.absent || own.holds === EMPTY || spot.above.some((other) => !stateOf(puzzle, other).absent)) return
  const crate = puzzle.logic.things[own.holds] as Crate
  if (carriedIn(puzzle.logic, puzzle.state)) return
  obey(puzzle, { type: 'use', object: crate.id })
  if (!crateState(puzzle.state, crate).carried) return
  Object.assign(crateState(puzzle.state, crate), offStage(crate))
  Object.assign(own, { absent: true, holds: EMPTY })
  weigh(puzzle, spots, spot.plates)
}

function putDown(puzzle: Puzzle, spots: Spots, spot: Spot): void {
  if (!stateOf(puzzle, spot).absent) return
  const crate = carriedIn(puzzle.logic, puzzle.state)
  // A start is kept free for the kind of crate that would go back to it.
  const like = spot.purpose === 'start' ? spots.kinds : spots.shapes
  if (crate && like.get(crate) === like.get(spot.crate) && puzzle.state.dialogue < 0)
    fill(puzzle, spots, spot, crate)
}

function fill(puzzle: Puzzle, spots: Spots, spot: Spot, crate: Crate): void {
  Object.assign(crateState(puzzle.state, crate), offStage(crate), { carried: false })
  Object.assign(stateOf(puzzle, spot), { absent: false, holds: crate.number })
  weigh(puzzle, spots, spot.plates)
}

function weigh(puzzle: Puzzle, spots: Spots, plates: number[]): void {
  for (const plate of new Set(plates)) {
    const thing = puzzle.logic.things[plate]
    const isHeld = spots.all.some((spot) => spot.plates.includes(plate) && !stateOf(puzzle, spot).absent)
    behaviourOf(thing).bear?.(puzzle, thing, puzzle.stateOf(thing), isHeld && puzzle.isPresent(thing))
  }
  puzzle.answer()
}
