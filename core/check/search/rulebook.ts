import type { FullAction, FullCondition, FullWire } from '../../level/schema/logic.ts'
import type { Logic } from '../../play/baked.ts'
import type { Wiring } from '../../play/wiring.ts'
import { ZONE } from '../explore/fixtures.ts'

// What can be told of a puzzle from its wires and dialogues, without running them.

/** A wire, or a choice in a dialogue. */
export type Rule = Pick<FullWire, 'allOf' | 'anyOf' | 'do'> &
  Partial<Pick<FullWire, 'from' | 'when' | 'with'>>

export function rulesOf({ wires, dialogues }: Logic): Rule[] {
  return [...wires, ...dialogues.flatMap(({ choices }) => choices)]
}

export function conditionsOf({ allOf, anyOf }: Rule): FullCondition[] {
  return [...allOf, ...anyOf]
}

export function isCosmetic({ type }: FullAction): boolean {
  return type === 'say' || type === 'sound' || type === 'objective'
}

export function canBeWon(logic: Logic): boolean {
  return (
    logic.things.some(({ role }) => role?.type === 'goal') ||
    rulesOf(logic).some((rule) => rule.do.some(({ type }) => type === 'win')) ||
    logic.scripts.some(({ code }) => /\.\s*win\s*\(/.test(code.replace(/\/\/.*|\/\*[^]*?\*\//g, '')))
  )
}

/** One of `ZONE` for each zone. */
export function zoneKindsOf(logic: Logic, wiring: Wiring): Uint8Array {
  const ids = new Set(logic.things.map(({ id }) => id))
  return Uint8Array.from(logic.zones, ({ thing }) => {
    const { id, role } = logic.things[thing]
    if (role?.type === 'goal' || role?.type === 'hazard') return ZONE.ends
    if (role?.type === 'teleporter' && ids.has(role.to)) return ZONE.ends
    if (role?.type === 'safe' || role?.type === 'plate') return ZONE.noted
    const listeners = [...wiring.listenersAt('enter', id), ...wiring.listenersAt('leave', id)]
    const matters = listeners.some(
      ({ kind, number }) => kind === 'script' || !logic.wires[number].do.every(isCosmetic),
    )
    return matters ? ZONE.noted : ZONE.ignored
  })
}

/** The size of the largest number that a wire or script could compare a variable with. */
export function largestNumberIn(logic: Logic): number {
  const values = [
    ...logic.variables.map(({ value }) => value),
    ...rulesOf(logic).flatMap((rule) =>
      [...conditionsOf(rule), ...rule.do].flatMap((part) => ('value' in part ? part.value : [])),
    ),
    ...logic.scripts.flatMap(
      ({ code }) => code.replaceAll('_', '').match(/\b(0x[\da-f]+|\d+(\.\d+)?(e\+?\d+)?)/gi) ?? [],
    ),
  ]
  return values.reduce<number>(
    (largest, value) => Math.max(largest, Math.ceil(Math.abs(Number(value))) || 0),
    0,
  )
}
