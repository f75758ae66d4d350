import { toTriple } from '../geometry/vec3.ts'
import type { PlayEvent } from '../play/events.ts'
import { STEPS_PER_DEGREE, type Command } from '../play/input.ts'
import type { Simulation } from '../play/simulation.ts'
import type { PlaytestEvent } from './playtest.ts'
import type { Pose } from './trail.ts'

/** What a recording needs to know of the game after one tick. */
export interface Observed extends Pose {
  /** The ids of the volumes that the player is in, and of anything that can move which they stand on. */
  touching: string[]
  events: PlayEvent[]
}

export type Happening = Omit<PlaytestEvent, 'tick' | 'at'>

export function observe({ logic, walker, zones, yaw, pitch }: Simulation, events: PlayEvent[]): Observed {
  const carrier = walker.onSolid
    ? logic.solids.find(({ object }) => object === walker.groundObject)
    : undefined
  const things = [...zones.map((zone) => logic.zones[zone].thing), ...(carrier ? [carrier.thing] : [])]
  return {
    feet: toTriple(walker.position),
    yaw: yaw / STEPS_PER_DEGREE,
    pitch: pitch / STEPS_PER_DEGREE,
    ground: walker.onSolid ? 'solid' : walker.grounded ? 'static' : 'none',
    touching: [...new Set(things)].map((thing) => logic.things[thing].id),
    events,
  }
}

/** What a command is recorded as, if it works. */
export function happeningOf(command: Command | undefined): Happening | undefined {
  if (command?.type === 'combine')
    return { type: 'combined', item: [command.item, command.with].sort().join('+') }
  if (command?.type === 'enter-code') return { type: 'entered-code', object: command.object }
  return command?.type === 'use' ? { type: 'used', object: command.object } : undefined
}

/** `before` is what was touched a tick earlier. */
export function happeningsIn(
  { events, touching }: Observed,
  before: string[],
  command?: Command,
): Happening[] {
  const effects = events.flatMap((event): Happening | [] => {
    if (event.type === 'moved') return { type: event.cause }
    if (event.type === 'turned') return { type: event.on ? 'on' : 'off', object: event.object }
    if (event.type === 'gained' || event.type === 'lost') return { type: event.type, item: event.item }
    return event.type === 'set-down' ? { type: 'set-down', object: event.object } : []
  })
  const act = happeningOf(command)
  // The game answers with a notice when it turns something down.
  const isRefused = effects.length === 0 && events.some(({ type }) => type === 'notice')
  const entered = touching.filter((object) => !before.includes(object))
  return [
    ...(act ? [isRefused ? { ...act, type: 'tried' as const } : act] : []),
    ...entered.map((object) => ({ type: 'entered' as const, object })),
    ...effects,
  ]
}
