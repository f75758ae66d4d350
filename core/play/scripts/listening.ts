import type { WireEvent } from '../../level/schema/logic.ts'
import type { RoleType } from '../../level/schema/roles.ts'
import type { Logic } from '../baked.ts'
import { isUsable, traitsOf } from '../roles/roles.ts'
import type { Signal } from '../signal.ts'
import { asListed, asText, asThing } from './arguments.ts'
import { quoted, Refusal } from './refusal.ts'

/** The function of `on` for each event that comes from an object. */
export const HANDLER_NAMES = {
  use: 'use',
  enter: 'enter',
  leave: 'leave',
  pickup: 'pickUp',
  on: 'turnOn',
  off: 'turnOff',
  arrive: 'arrive',
} as const satisfies Partial<Record<WireEvent, string>>

export type ObjectEvent = keyof typeof HANDLER_NAMES

/** Those that its role lists, the usual one first, and then those that it gives besides. */
export function eventsOf(role: { type: RoleType } | undefined, lamp: boolean): ObjectEvent[] {
  const { events, alsoTells = [], passive } = traitsOf(role)
  const listed = Object.keys(events) as ObjectEvent[]
  const besides: ObjectEvent[] = [
    ...(isUsable(role) && !passive ? (['use'] as const) : []),
    ...(lamp ? (['on', 'off'] as const) : []),
    ...alsoTells,
  ]
  return [...new Set([...listed, ...besides])]
}

/** What a script asked to listen for, if the level can give it. */
export function asListener(logic: Logic, asked: unknown): Signal {
  const { when, from, item } = (asked ?? {}) as Record<string, unknown>
  const withItem = item === undefined ? {} : { item: asListed(logic.items, item, 'item') }
  if (when === 'start') return { when }
  if (when === 'combine') return { when, ...withItem }
  if (when === 'timer') return { when, from: asText(from, "A timer's name", 200) }
  const { id, role, lamp } = asThing(logic, from)
  const events = eventsOf(role, lamp)
  const event = events.find((one) => one === when)
  if (event) return { when: event, from: id, ...withItem }
  const offered = events.map((one) => `on.${HANDLER_NAMES[one]}`).join(', ')
  throw new Refusal(
    `${quoted(id)} never gives this event. ${offered ? `It has ${offered}.` : 'It has none.'}`,
  )
}
