import { distance, fromTriple } from '../geometry/vec3.ts'
import type { PlayEvent } from '../play/events.ts'
import { inputsOf, type Replay } from '../play/replay.ts'
import type { Simulation } from '../play/simulation.ts'
import { eventKey, type Visit } from './playtest.ts'
import { happeningsIn, observe } from './observe.ts'
import { SAMPLE_EVERY, Trail } from './trail.ts'

/** In metres. A trail is rounded to the centimetre, and a floor that was raised a little changes nothing that matters. */
const ASTRAY = 0.25

/** Plays a visit's inputs from where the game stands, and gives each tick's events. It ends where the player leaves the trail. */
export function* followTrail(game: Simulation, replay: Replay, visit: Visit): Generator<PlayEvent[], void> {
  const trail = new Trail(visit)
  let tick = 0
  for (const input of inputsOf(replay)) {
    const events = game.step(input)
    const sample = ++tick / SAMPLE_EVERY
    // The last tick of a visit that was left is in the next level.
    const isSampled = Number.isInteger(sample) && !game.state.won
    if (isSampled && distance(game.walker.position, fromTriple(trail.feetAt(sample))) > ASTRAY) return
    yield events
    if (game.state.won) return
  }
}

/** For how many ticks the inputs still go along the trail, and do to the puzzle what they did then. */
export function ticksPlayedAlike(game: Simulation, replay: Replay, visit: Visit): number {
  const effects = visit.events.filter(
    ({ type, tick }) => tick > 0 && ['on', 'off', 'gained', 'lost'].includes(type),
  )
  let [tick, next] = [0, 0]
  for (const events of followTrail(game, replay, visit)) {
    tick++
    if (effects[next]?.tick !== tick) continue
    const now = happeningsIn(observe(game, events), []).map(eventKey)
    for (; effects[next]?.tick === tick; next++) if (!now.includes(eventKey(effects[next]))) return tick - 1
  }
  const hasWon = visit.ending === 'won' || visit.ending === 'left'
  return tick === visit.ticks && hasWon !== game.state.won ? tick - 1 : tick
}
