import { vec3, type Triple } from '../../geometry/vec3.ts'
import { isCycling } from '../../play/clock.ts'
import { inputsOf, Recorder, type Replay } from '../../play/replay.ts'
import type { Simulation, Snapshot } from '../../play/simulation.ts'
import { loadState } from '../../play/stored-state.ts'
import { wayToGo } from '../../play/tracks.ts'
import { spotsOf } from '../crates/spots.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { isNear, rangeOf } from '../ground/fixtures.ts'
import type { Edge, Place } from '../ground/ground.ts'
import type { Moment } from '../puzzle/model.ts'
import { momentIn, type Observer } from '../puzzle/observe.ts'
import type { Recording, Search, SearchGraph, SearchParts } from '../puzzle/search.ts'
import type { Entry } from '../puzzle/situations.ts'
import { UNEVENTFUL } from '../puzzle/story.ts'
import type { Arrival } from '../puzzle/trips.ts'
import { replayOf, type Roamed } from './roam.ts'

/** Real play that came to rest somewhere, or won. */
export interface Rest {
  replay: Replay
  snapshot: Snapshot
  after?: Rest
}

/** How a replay went that should have won. */
export interface Played {
  wins: boolean
  rests: Rest[]
  /** Where and when it first fell, was held up against something, or else ended. */
  astray: { position: Triple; tick: number; how: string }
}

/** Of one replay, and how far apart in ticks unless the puzzle changes. */
const MOST_RESTS = 200
const RESTS_APART = 120
/** Joined at one time. The search then goes on from them, and may come to the rest by itself. */
const MOST_SURPRISES = 6
/** Ticks of pushing on without getting anywhere, after which a replay has gone astray. */
const HELD_UP = 45

/** Plays a replay, and keeps the moments in it at which all is at rest. */
export function playThrough(game: Simulation, replay: Replay): Played {
  const { logic, walker } = game
  const recorder = new Recorder()
  const rests: Rest[] = []
  const here = (how: string): Played['astray'] => ({
    position: [walker.position.x, walker.position.y, walker.position.z],
    tick: game.tick,
    how,
  })
  let astray: Played['astray'] | undefined
  let [last, lastTick, pushed] = ['', 0, 0]
  game.restart()
  for (const input of inputsOf(replay)) {
    const { x, z } = walker.position
    const before = here('it falls')
    const events = game.step(input)
    recorder.add(input)
    if (game.state.won)
      return {
        wins: true,
        rests: [...rests, { replay: recorder.replay(), snapshot: game.snapshot(), after: rests.at(-1) }],
        astray: here('it wins'),
      }
    if (events.some((event) => event.type === 'moved' && event.cause !== 'teleport')) astray ??= before
    const isStill =
      Math.abs(walker.position.x - x) + Math.abs(walker.position.z - z) < logic.player.radius / 100
    pushed = isStill && (input.forward !== 0 || input.right !== 0) ? pushed + 1 : 0
    if (pushed === HELD_UP) astray ??= here('it is held up')
    if (
      input.command &&
      'object' in input.command &&
      events.length === 0 &&
      game.target()?.id !== input.command.object
    )
      astray ??= here(`it cannot use "${input.command.object}"`)

    const { movers, timers, dialogue, things, inventory, variables } = game.state
    const moves = movers.some(
      (mover, track) => wayToGo(logic.tracks[track], mover) !== 0 && !isCycling(game.puzzle, track),
    )
    if (!walker.grounded || moves || dialogue >= 0 || game.tick % 5 !== 0 || rests.length >= MOST_RESTS)
      continue
    const state = JSON.stringify([things, inventory, variables, timers.length])
    if (state === last && game.tick < lastTick + RESTS_APART) continue
    ;[last, lastTick] = [state, game.tick]
    rests.push({ replay: recorder.replay(), snapshot: game.snapshot(), after: rests.at(-1) })
  }
  return { wins: false, rests, astray: astray ?? here('it ends') }
}

/** For one search to go on from. In a game, they were played from this entry. */
export function recordingsOf(
  rests: Rest[],
  parts: SearchParts,
  ground: ExploredGround,
  entry?: Entry,
): Recording[] {
  const recordings = new Map<Rest | undefined, Recording>()
  for (const rest of rests) {
    const { replay, snapshot, after } = rest
    recordings.set(rest, {
      replay,
      entry,
      after: recordings.get(after),
      rest: () => winOf(snapshot, parts) ?? restOf(snapshot, parts, ground),
    })
  }
  return [...recordings.values()]
}

/** Unless the player may come back, a win needs only what was met and what is taken along, and so takes any state. */
function winOf({ puzzle, inside }: Snapshot, parts: SearchParts): Arrival | undefined {
  const { facts, knowledge } = parts.model
  const state = loadState(facts.logic, puzzle)
  if (!state.won) return undefined
  const real = facts.valuesOf(state)
  const kept = new Set([facts.won, facts.exit, ...facts.met.values(), ...knowledge.sharing.exported])
  const values = facts.initial.map((value, fact) => (kept.has(fact) ? real[fact] : value))
  const bare = knowledge.sharing.isRevisited ? undefined : { values, timers: [], parked: [] }
  const moment = momentIn(parts, state) ?? bare
  return moment && parts.outcomes.trips.end(moment, UNEVENTFUL, inside)
}

function restOf(
  { puzzle, body, inside }: Snapshot,
  parts: SearchParts,
  ground: ExploredGround,
): { moment: Moment; edge: Edge } | undefined {
  const { logic } = parts.model.facts
  const state = loadState(logic, puzzle)
  const moment = momentIn(parts, state)
  if (!moment || state.won) return undefined
  // A lift that always moves has been put at its first stop, which is no matter unless the player is by it.
  const { height, radius } = logic.player
  const isBy = (track: number): boolean =>
    state.movers[track].place !== 0 &&
    isNear(
      rangeOf(logic, logic.things[logic.tracks[track].thing], logic.things[logic.tracks[track].thing].bounds),
      vec3(body[0], body[1], body[2]),
      2 * radius,
      height,
      height,
    )
  if (parts.time.cyclingTracks(moment).some(isBy)) return undefined
  return { moment, edge: ground.settle(body, inside, parts.states.layoutOf(moment.values)) }
}

export function isReduced({ limits, parts }: SearchGraph): boolean {
  return Boolean(limits.order || limits.clusters || spotsOf(parts.model.facts.logic))
}

/** The moments at rest that roaming came to and that the search calls out of reach, the soonest first. */
export function surprisesIn(
  { cells }: Roamed,
  search: Search,
  ground: ExploredGround,
  observer: Observer,
): Rest[] {
  const { parts, situations } = search
  const { logic } = parts.model.facts
  const { spacing, stepHeight } = ground.survey.gauge
  // A reduced search leaves states out on purpose, so only the place can be held against it.
  const islands = isReduced(search)
    ? new Set(ground.islandsIn(new Set(situations.map(({ region }) => region))))
    : undefined
  return cells
    .flatMap(({ snapshot, trail }) => {
      const state = loadState(logic, snapshot.puzzle)
      const real =
        state.dialogue < 0 && observer.isResting(state) && snapshot.tick > 0
          ? momentIn(parts, state)
          : undefined
      const moment =
        real && (parts.time.isUnderWay(real) ? parts.time.courseOf(real, 0, undefined, false).moment : real)
      if (!moment || parts.time.isUnderWay(moment)) return []
      const known = islands ? [] : search.situationsIn(parts.states.of(moment))
      const isKnown = (place: Place): boolean =>
        islands?.has(ground.islandAt(place)) ?? known.some(({ region }) => region.has(place))
      const feet = vec3(snapshot.body[0], snapshot.body[1], snapshot.body[2])
      const isLevel = (place: Place): boolean =>
        Math.abs(ground.feetAt(place).y - feet.y) < stepHeight + spacing
      if (ground.survey.placesAround(feet, spacing * 1.2).some((place) => isLevel(place) && isKnown(place)))
        return []
      const edge = restOf(snapshot, parts, ground)?.edge
      const to = edge === undefined ? -1 : ground.tripOf(edge).to
      return to < 0 || isKnown(to) ? [] : { snapshot, trail }
    })
    .sort((a, b) => a.snapshot.tick - b.snapshot.tick)
    .slice(0, MOST_SURPRISES)
    .map(({ snapshot, trail }) => ({ snapshot, replay: replayOf(trail) }))
}
