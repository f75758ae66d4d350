import type { Placed } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { Condition, Wire, WireAction } from '../../../../core/level/schema/logic.ts'
import { roleLook } from '../../document/roles/roles.ts'
import { findPlaced } from '../../document/wires/parts.ts'
import { targetOf } from './links.ts'

// A combination is ordinary wires: one from each dial, which all test every dial and do the same.

/** A dial at a position. */
export type Setting = Extract<Condition, { type: 'is-at' }>

export function positionsOf(placed: Placed | undefined): { names: string[]; start: number } | undefined {
  const role = placed?.object.role
  return role && roleLook(role).positions?.(role)
}

/** At the position after its first, so that the combination does not start solved. Nothing if it is no dial. */
export function settingOf(placed: Placed): Setting | undefined {
  const positions = positionsOf(placed)
  return (
    positions && { type: 'is-at', object: placed.id, stop: (positions.start + 1) % positions.names.length }
  )
}

/** The wires of the combination that acts on this object, if it has one. */
export function combinationOn(level: Level, id: string): { wires: Wire[]; settings: Setting[] } {
  const wires = (level.wires ?? []).filter(
    ({ when, from, stop, allOf = [], do: actions = [] }) =>
      when === 'arrive' &&
      stop === undefined &&
      actions.some((action) => targetOf(action) === id) &&
      allOf.some((one) => one.type === 'is-at' && one.object === from) &&
      positionsOf(findPlaced(level, from)),
  )
  const same = wires.filter((wire) => sameBut(wire) === sameBut(wires[0]))
  return { wires: same, settings: same.at(0)?.allOf?.filter((one) => one.type === 'is-at') ?? [] }
}

function sameBut({ allOf, anyOf, delay, do: actions }: Wire): string {
  return JSON.stringify([allOf, anyOf ?? [], delay ?? 0, actions])
}

/** Later settings take the place of earlier ones for the same dial. */
export function joined(settings: Setting[]): Setting[] {
  return [...new Map(settings.map((setting) => [setting.object, setting])).values()]
}

/** Puts these dials in the object's combination, keeping all else that its wires say. `fresh` is for when it has none. */
export function withCombination(
  level: Level,
  id: string,
  added: Setting[],
  fresh: { allOf?: Condition[]; do?: WireAction[] },
): Level {
  const old = combinationOn(level, id)
  const model = old.wires.at(0) ?? fresh
  const settings = joined([...old.settings, ...added])
  const allOf = [...settings, ...(model.allOf ?? []).filter(({ type }) => type !== 'is-at')]
  const made = settings.map(({ object }): Wire => ({ ...model, from: object, when: 'arrive', allOf }))
  const wires = level.wires ?? []
  const at = old.wires.length > 0 ? wires.indexOf(old.wires[0]) : wires.length
  return { ...level, wires: wires.filter((wire) => !old.wires.includes(wire)).toSpliced(at, 0, ...made) }
}
