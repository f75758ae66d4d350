import type { Level } from '../../../../core/level/schema/level.ts'
import type { Condition, Wire, WireAction } from '../../../../core/level/schema/logic.ts'
import { isLamp, traitsOf } from '../../../../core/play/roles/roles.ts'
import { roleLook } from '../roles/roles.ts'
import { eventWords, findPlaced } from './parts.ts'

type Guarded = Pick<Wire, 'allOf' | 'anyOf' | 'do'>

const LONGEST_QUOTE = 40
const COMPARISONS = { equal: 'is', unequal: 'is not', below: 'is below', above: 'is above' }

/** "When it is turned on → open gate". The object whose id is `subject` is called "it". */
export function describeWire(level: Level, wire: Wire, subject?: string): string {
  const wait = wire.delay ? `after ${wire.delay} s, ` : ''
  const conditions = describeConditions(level, wire)
  const event = describeEvent(level, wire, subject)
  return `When ${event}${conditions && `, ${conditions}`} → ${wait}${describeActions(level, wire, subject)}`
}

export function describeEvent(level: Level, wire: Wire, subject?: string): string {
  const { when, from } = wire
  if (when === 'combine' && wire.makes) return `${wire.makes} is made`
  if (when === 'start' || when === 'combine') return eventWords(when, undefined)
  const source = nameOf(from, subject)
  if (when === 'use' && wire.with) return `${wire.with} is used on ${source}`
  if (when === 'arrive' && wire.stop !== undefined)
    return `${source} reaches ${describeStop(level, from, wire.stop) ?? `stop ${wire.stop}`}`
  return `${source} ${eventWords(when, findPlaced(level, from)?.object)}`
}

export function describeConditions(level: Level, { allOf = [], anyOf = [] }: Guarded): string {
  const any = anyOf.map((condition) => describeCondition(level, condition)).join(' or ')
  const parts = allOf.map((condition) => describeCondition(level, condition))
  if (any) parts.push(allOf.length > 0 && anyOf.length > 1 ? `either ${any}` : any)
  return parts.length > 0 ? `if ${parts.join(' and ')}` : ''
}

export function describeActions(level: Level, { do: actions = [] }: Guarded, subject?: string): string {
  return actions.map((action) => describeAction(level, action, subject)).join(', ') || 'do nothing yet'
}

function describeCondition(level: Level, condition: Condition): string {
  switch (condition.type) {
    case 'has':
    case 'lacks':
      return `the player ${condition.type} ${nameOf(condition.item)}`
    case 'is-at':
      return `${nameOf(condition.object)} is at ${describeStop(level, condition.object, condition.stop) ?? condition.stop}`
    case 'variable':
      return `${nameOf(condition.variable)} ${COMPARISONS[condition.is ?? 'equal']} ${showValue(condition.value)}`
    default: {
      const role = findPlaced(level, condition.object)?.object.role
      const [on, off] = (role && roleLook(role).states) ?? ['on', 'off']
      return `${nameOf(condition.object)} is ${condition.type === 'is-on' ? on : off}`
    }
  }
}

function describeAction(level: Level, action: WireAction, subject?: string): string {
  switch (action.type) {
    case 'open':
    case 'close':
      return describeTurning(level, action.object, action.type === 'open', nameOf(action.object, subject))
    case 'toggle':
    case 'show':
    case 'hide':
      return `${action.type} ${nameOf(action.object, subject)}`
    case 'move':
      if (describeStop(level, action.object, 0) !== undefined) {
        const to =
          action.stop === undefined ? 'its next position' : describeStop(level, action.object, action.stop)
        return `turn ${nameOf(action.object, subject)} to ${to}`
      }
      return `send ${nameOf(action.object, subject)} to ${action.stop === undefined ? 'its next stop' : `stop ${action.stop}`}`
    case 'give':
    case 'take':
      return `${action.type} ${nameOf(action.item)}`
    case 'set':
      return `set ${nameOf(action.variable)} to ${showValue(action.value)}`
    case 'add':
      return `add ${action.amount ?? 1} to ${nameOf(action.variable)}`
    case 'say':
      return `say ${showValue(action.text)}`
    case 'dialogue':
      return `start the dialogue ${nameOf(action.dialogue)}`
    case 'objective':
      return `set the objective to ${showValue(action.text)}`
    case 'sound':
      return `play ${nameOf(action.source)}`
    case 'animate':
      return action.clip === undefined
        ? `stop the animation of ${nameOf(action.object, subject)}`
        : `${action.loop ? 'loop' : 'play'} ${showValue(action.clip)} on ${nameOf(action.object, subject)}`
    case 'teleport':
      return `teleport the player to ${nameOf(action.to, subject)}`
    case 'safe-point':
      return `make ${nameOf(action.object, subject)} the safe point`
    case 'win':
      return 'win'
  }
}

/** What a dial shows at that position. Nothing for what has only stops. */
function describeStop(level: Level, id: string | undefined, stop: number): string | undefined {
  const role = findPlaced(level, id)?.object.role
  const names = role && roleLook(role).positions?.(role).names
  const name = names && (names.at(stop) ?? String(stop))
  return name === undefined || name === String(stop) ? name : showValue(name)
}

function describeTurning(level: Level, id: string, on: boolean, name: string): string {
  const object = findPlaced(level, id)?.object
  if (!object) return `${on ? 'open' : 'close'} ${name}`
  const { role } = object
  const ownWords = role && roleLook(role).turning?.(role, name, on)
  if (ownWords) return ownWords
  const turns = isLamp(object) || 'on' in traitsOf(role).events
  return turns ? `turn ${name} ${on ? 'on' : 'off'}` : `${on ? 'show' : 'hide'} ${name}`
}

function nameOf(id: string | undefined, subject?: string): string {
  return !id ? '…' : id === subject ? 'it' : id
}

export function showValue(value: boolean | number | string): string {
  if (typeof value !== 'string') return String(value)
  const letters = [...value.replace(/\s+/g, ' ')]
  return `“${letters.slice(0, LONGEST_QUOTE).join('')}${letters.length > LONGEST_QUOTE ? '…' : ''}”`
}
