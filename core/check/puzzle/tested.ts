import type { Fact } from './facts.ts'
import type { Knowledge } from './knowledge.ts'
import { ranScript } from './watched-puzzle.ts'

/** The fields of a role that name an item which it asks for. */
const ASKING = ['needs', 'takes']

/** The items and variables on which anything in a level depends. Giving an item, or adding to a count, tests nothing. */
export function testedIn({ facts, footprints }: Knowledge): Set<Fact> {
  const { things, wires, dialogues, recipes, variables } = facts.logic
  const conditions = [...wires, ...dialogues.flatMap(({ choices }) => choices)].flatMap((rule) => [
    ...rule.allOf,
    ...rule.anyOf,
  ])
  const items = new Set<unknown>([
    ...things.flatMap(({ role }) =>
      Object.entries(role ?? {}).flatMap(([field, item]) => (ASKING.includes(field) ? String(item) : [])),
    ),
    ...wires.map((wire) => wire.with),
    ...recipes.flatMap((recipe) => [recipe.combine, recipe.with]),
    ...conditions.map((condition) => 'item' in condition && condition.item),
  ])
  const named = new Set(conditions.map((condition) => 'variable' in condition && condition.variable))
  const scripted = new Set(
    [...footprints.of.values()].flatMap(({ cases }) => cases.filter(ranScript).flatMap(({ reads }) => reads)),
  )
  return new Set([
    ...[...facts.items].flatMap(([item, fact]) => (items.has(item) || scripted.has(fact) ? fact : [])),
    ...facts.variables.filter((fact, at) => named.has(variables[at].id) || scripted.has(fact)),
  ])
}
