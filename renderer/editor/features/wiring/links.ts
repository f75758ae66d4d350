import { placedWires } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { WireAction } from '../../../../core/level/schema/logic.ts'
import { roleLook } from '../../document/roles/roles.ts'
import { allParts } from '../../document/wires/parts.ts'

/** One object bearing on another: by a wire, or by a field or condition that names it. */
export interface Link {
  kind: 'wire' | 'need'
  from: string
  to: string
  /** For a need, how the one bears on the other: "unlocks". */
  verb?: string
}

/** With those of instances, after the level's own. */
export const wiresOf = oncePerLevel((level) => (level.wires?.length ? placedWires(level) : []))

/** At most one of each kind from one object to another. */
export const linksOf = oncePerLevel((level): Link[] => {
  const all = [...wireLinks(level), ...roleLinks(level)].filter(({ from, to }) => from && to && from !== to)
  return [...new Map(all.map((link) => [JSON.stringify([link.kind, link.from, link.to]), link])).values()]
})

function oncePerLevel<Found extends object>(find: (level: Level) => Found): (level: Level) => Found {
  const known = new WeakMap<Level, Found>()
  return (level) => {
    const found = known.get(level) ?? find(level)
    known.set(level, found)
    return found
  }
}

export function targetOf(action: WireAction): string | undefined {
  return 'object' in action ? action.object : action.type === 'teleport' ? action.to : undefined
}

function wireLinks(level: Level): Link[] {
  const links = wiresOf(level).flatMap(({ from = '', allOf = [], anyOf = [], do: actions = [] }) => {
    const tested = [...allOf, ...anyOf].flatMap((condition) =>
      'object' in condition ? condition.object : [],
    )
    return actions
      .flatMap((action) => targetOf(action) ?? [])
      .flatMap((to): Link[] => [
        { kind: 'wire', from, to },
        ...tested
          .filter((id) => id !== from)
          .map((id): Link => ({ kind: 'need', from: id, to, verb: 'is a condition for' })),
      ])
  })
  // Each dial of a combination is both, and one arrow says enough.
  const pairOf = ({ from, to }: Link): string => JSON.stringify([from, to])
  const wired = new Set(links.filter(({ kind }) => kind === 'wire').map(pairOf))
  return links.filter((link) => link.kind === 'wire' || !wired.has(pairOf(link)))
}

function roleLinks(level: Level): Link[] {
  const parts = allParts(level)
  const givers = new Map<string, string[]>()
  for (const { id, object } of parts) {
    const item = object.role && roleLook(object.role).gives?.(object.role)
    if (item) givers.set(item, [...(givers.get(item) ?? []), id])
  }
  return parts.flatMap(({ id, object: { role } }) =>
    ((role && roleLook(role).needs?.(role)) ?? []).flatMap(({ verb, item = '', from, to }): Link[] => {
      if (to !== undefined) return [{ kind: 'need', from: id, to, verb }]
      const sources = from === undefined ? (givers.get(item) ?? []) : [from]
      return sources.map((source) => ({ kind: 'need', from: source, to: id, verb }))
    }),
  )
}
