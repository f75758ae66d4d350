import { createHash } from 'node:crypto'
import type { Controls, Game, GameEvent } from '../core/package/runtime.ts'
import type { Replay } from '../core/play/replay.ts'

export const TICKS_A_LINE = 60

/** The fields that are compared. Notices are left out, since wording may improve, and so is whatever is added later. */
const EVENT_FIELDS: Record<string, string[]> = {
  say: ['text', 'speaker'],
  read: ['title', 'text'],
  'ask-code': ['object', 'digits'],
  gained: ['item'],
  lost: ['item'],
  turned: ['object', 'on'],
  objective: ['text'],
  sound: ['source', 'at'],
  'safe-point': ['at'],
  moved: ['cause', 'from', 'to'],
  won: [],
  log: ['message', 'file', 'line'],
  error: ['file', 'line'],
}

/** The objects that a trace follows. The pose of any other, such as a switch, is only drawn. */
export interface Followed {
  all: string[]
  movers: string[]
}

/** One for each tick. */
export function controlsOf({ inputs }: Replay): Controls[] {
  return inputs.flatMap(([ticks, forward, right, yaw, pitch, jump, command]) =>
    Array.from({ length: ticks }, (_, tick) => ({
      forward: forward / 127,
      right: right / 127,
      yaw: yaw / 100,
      pitch: pitch / 100,
      jump: jump === 1,
      command: tick === 0 ? command : undefined,
    })),
  )
}

function tell(event: GameEvent): string[] {
  const values = EVENT_FIELDS[event.type]?.map((field) => (event as Record<string, unknown>)[field])
  return values ? [`${event.type}${JSON.stringify(values, ['position', 'yaw'])}`] : []
}

function stateOf(game: Game, { all, movers }: Followed): unknown {
  const { tick, position, yaw, pitch, grounded, objective, won, dialogue } = game
  const objects = new Map(game.objects.map((object) => [object.id, object]))
  return [
    [tick, position.x, position.y, position.z, yaw, pitch, grounded, objective, won, game.target?.object],
    game.inventory.map(({ id }) => id),
    [...game.variables],
    [dialogue?.text, dialogue?.choices.map(({ choice }) => choice)],
    all.map((id) => [objects.get(id)?.visible, objects.get(id)?.lit]),
    movers.map((id) => objects.get(id)?.motion),
  ]
}

/** A line for each second of play: a hash of all that a game could see in each tick, then the place and events to read. */
export function trace(game: Game, controls: Controls[], followed: Followed): string[] {
  const lines: string[] = []
  for (let from = 0; from < controls.length; from += TICKS_A_LINE) {
    const hash = createHash('sha256')
    const told = controls.slice(from, from + TICKS_A_LINE).flatMap((input) => {
      const events = game.step(input).flatMap(tell)
      hash.update(JSON.stringify([events, stateOf(game, followed)]))
      return events
    })
    const place = [game.position.x, game.position.y, game.position.z].map((part) => part.toFixed(2))
    lines.push([hash.digest('hex').slice(0, 8), game.tick, place.join(), ...told].join(' '))
  }
  return lines
}
