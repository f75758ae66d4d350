import type { Logic, Thing } from '../../play/baked.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { OPEN } from '../puzzle/facts.ts'
import type { Situation } from '../puzzle/situations.ts'
import type { UnlockEdge, UnlockNode, Unlocks } from '../report.ts'
import type { Necessity } from './necessity.ts'
import { withNeeds } from './needs.ts'
import type { Reach } from './reach.ts'
import type { Results } from './results.ts'

const START = 'start'
const WIN = 'win'
const VERBS = new Map([
  ['open', 'opens'],
  ['close', 'closes'],
  ['toggle', 'toggles'],
  ['move', 'sends'],
  ['show', 'shows'],
  ['hide', 'hides'],
])

/** What unlocks what: as the level is wired, and by the doors and lifts that the search went through. */
export function unlocksOf(results: Results, reach: Reach, necessity: Necessity | undefined): Unlocks {
  const { logic, search } = results
  const { model, states } = search.parts
  const { facts, knowledge } = model
  const wired = wiredIn(logic)
  const all = [...wired, ...scriptedIn(results, wired), ...accessIn(results, reach)]
  const edges = [
    ...new Map(all.map((edge) => [`${edge.from}\n${edge.to}\n${edge.label}`, edge])).values(),
  ].filter(({ from, to }) => from !== to)
  const things = new Map(logic.things.map((thing) => [`object:${thing.id}`, thing]))
  // What cannot matter is not kept in a state, and is taken to change if anything within reach changes it.
  const changes = (fact: number): boolean =>
    knowledge.tracked.fact(fact)
      ? states.countOf(fact) > 1
      : [...knowledge.footprints.of].some(
          ([{ thing }, footprint]) => footprint.changes.has(fact) && (!thing || reach.firstBy(thing)),
        )

  function nodeOf(key: string): UnlockNode {
    const label = key.slice(key.indexOf(':') + 1)
    const thing = things.get(key)
    const item = key.startsWith('item:') ? facts.items.get(label) : undefined
    if (key === START || key === WIN)
      return {
        key,
        label,
        type: key,
        reached: key === START || changes(facts.won) || results.walkthrough !== undefined,
      }
    if (key.startsWith('item:'))
      return { key, label, type: 'inventory', reached: item !== undefined && changes(item) }
    if (!thing) return { key, label, type: key.slice(0, key.indexOf(':')), reached: true }
    const own = [
      ...Object.values(facts.fields[thing.number]),
      ...(thing.track === undefined ? [] : [facts.stops[thing.track]]),
    ]
    const isUsed = !traitsOf(thing.role).bars && reach.firstBy(thing) !== undefined
    return {
      key,
      label,
      type: thing.role?.type ?? 'prop',
      object: thing.id,
      reached: isUsed || own.some(changes),
    }
  }
  const nodes = [...new Set(edges.flatMap(({ from, to }) => [from, to]))].map(nodeOf)
  return { nodes: necessity ? withNeeds(results, necessity, { nodes, edges }) : nodes, edges }
}

function wiredIn({ things, recipes, wires, dialogues }: Logic): UnlockEdge[] {
  const edges: UnlockEdge[] = []
  const join = (from: string, to: string, label: string): void => void edges.push({ from, to, label })
  for (const { id, role } of things) {
    if (role && 'item' in role) join(`object:${id}`, `item:${role.item}`, 'gives')
    if (role && 'needs' in role && role.needs) join(`item:${role.needs}`, `object:${id}`, 'unlocks')
    if (role && 'takes' in role && role.takes) join(`item:${role.takes}`, `object:${id}`, 'fits')
    if (role && 'clue' in role && role.clue) join(`object:${role.clue}`, `object:${id}`, 'tells the code of')
  }
  for (const recipe of recipes)
    for (const part of [recipe.combine, recipe.with]) join(`item:${part}`, `item:${recipe.makes}`, 'makes')

  const rules = [
    ...wires.map((rule) => ({
      rule,
      from: rule.from ? `object:${rule.from}` : rule.makes ? `item:${rule.makes}` : START,
      item: rule.with,
    })),
    ...dialogues.flatMap(({ id, choices }) =>
      choices.map((rule) => ({ rule, from: `dialogue:${id}`, item: undefined })),
    ),
  ]
  for (const { rule, from, item } of rules) {
    if (item) join(`item:${item}`, from, 'is used on')
    for (const action of rule.do) {
      const verb = VERBS.get(action.type)
      const [to, label] =
        verb && 'object' in action
          ? [`object:${action.object}`, verb]
          : action.type === 'give'
            ? [`item:${action.item}`, 'gives']
            : action.type === 'dialogue'
              ? [`dialogue:${action.dialogue}`, 'starts']
              : 'variable' in action
                ? [`variable:${action.variable}`, 'sets']
                : action.type === 'win'
                  ? [WIN, 'wins']
                  : []
      if (!to || !label) continue
      join(from, to, label)
      for (const condition of [...rule.allOf, ...rule.anyOf]) {
        const fact =
          'item' in condition
            ? `item:${condition.item}`
            : 'object' in condition
              ? `object:${condition.object}`
              : `variable:${condition.variable}`
        join(fact, to, 'is a condition of')
      }
    }
  }
  return edges
}

/** For each door that no key or wire opens, what the player had last used when a script first did. */
function scriptedIn({ logic, search, paths }: Results, wired: UnlockEdge[]): UnlockEdge[] {
  const { model, states } = search.parts
  return logic.things.flatMap((thing) => {
    const to = `object:${thing.id}`
    const gate = model.facts.gateOf(thing)
    if (gate === undefined) return []
    const byHand = model.knowledge.causes.acts.some(
      (act) => act.thing === thing && model.knowledge.footprintOf(act).changes.has(gate),
    )
    if (byHand || wired.some((edge) => edge.to === to)) return []
    const opened = search.situations.find(({ state }) => states.valueIn(state, gate) === OPEN)
    const used = (opened ? paths.waysTo(opened) : []).flatMap(({ doing }) => doing.cause?.thing ?? []).at(-1)
    return used ? { from: `object:${used.id}`, to, label: 'opens, by script' } : []
  })
}

/** For each thing, the door or lift that had just moved when it first came within reach. */
function accessIn({ logic, search, paths }: Results, reach: Reach): UnlockEdge[] {
  const { model, states } = search.parts
  const lastMoved = new Map<Situation, Thing | undefined>()
  const moverBefore = (situation: Situation): Thing | undefined => {
    for (const { from, state, doing } of paths.waysTo(situation).reverse()) {
      const track =
        from === search.root || (!doing.cause && !doing.exit && !doing.wait)
          ? undefined
          : logic.tracks.findLast(({ thing }, number) => {
              const stop = model.facts.stops[number]
              const moves = states.valueIn(from.state, stop) !== states.valueIn(state, stop)
              return (
                moves && (traitsOf(logic.things[thing].role).carries || states.valueIn(state, stop) === OPEN)
              )
            })
      if (track) return logic.things[track.thing]
    }
    return undefined
  }
  return logic.things.flatMap((thing) => {
    const { ends, shelters, body, sought } = traitsOf(thing.role)
    const isScenery = shelters || ends === 'return' || ends === 'teleport' || (body === 'volume' && sought)
    const situation = isScenery ? undefined : reach.firstBy(thing)
    if (!situation) return []
    if (!lastMoved.has(situation)) lastMoved.set(situation, moverBefore(situation))
    const last = lastMoved.get(situation)
    return { from: last ? `object:${last.id}` : START, to: `object:${thing.id}`, label: 'leads to' }
  })
}
