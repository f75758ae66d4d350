import type { Logic, Thing } from '../../play/baked.ts'
import { ON, packed } from '../search/flags.ts'
import type { UnlockEdge, UnlockNode, Unlocks } from '../report.ts'
import { isWin } from '../search/prospects.ts'
import { conditionsOf } from '../search/rulebook.ts'
import type { Situation } from '../search/search.ts'
import type { Inquiry } from './inquiry.ts'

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
export function unlocksOf(inquiry: Inquiry): Unlocks {
  const { logic, search, ways } = inquiry
  const wired = wiredIn(logic)
  const all = [...wired, ...scriptedIn(inquiry, wired), ...accessIn(inquiry)]
  const edges = [
    ...new Map(all.map((edge) => [`${edge.from}\n${edge.to}\n${edge.label}`, edge])).values(),
  ].filter(({ from, to }) => from !== to)
  const states = [...new Set(search.situations.map(({ state }) => state.puzzle))]
  const entered = new Set(ways.flatMap(({ sequel }) => sequel.entered.map((zone) => logic.zones[zone].thing)))
  const things = new Map(logic.things.map((thing) => [`object:${thing.id}`, thing]))

  function nodeOf(key: string): UnlockNode {
    const label = key.slice(key.indexOf(':') + 1)
    const thing = things.get(key)
    if (key === START || key === WIN)
      return { key, label, type: key, reached: key === START || ways.some(isWin) }
    if (key.startsWith('item:'))
      return {
        key,
        label,
        type: 'inventory',
        reached: states.some(({ inventory }) => inventory.includes(label)),
      }
    if (!thing) return { key, label, type: key.slice(0, key.indexOf(':')), reached: true }
    const { number, track } = thing
    const changes = states.some(
      (state) =>
        packed(state)[number] !== packed(states[0])[number] ||
        (track !== undefined && state.movers[track].stop !== states[0].movers[track].stop),
    )
    const isUsed = thing.role?.type !== 'door' && (search.reached.has(thing) || entered.has(thing.number))
    return { key, label, type: thing.role?.type ?? 'prop', object: thing.id, reached: changes || isUsed }
  }
  return { nodes: [...new Set(edges.flatMap(({ from, to }) => [from, to]))].map(nodeOf), edges }
}

function wiredIn({ things, recipes, wires, dialogues }: Logic): UnlockEdge[] {
  const edges: UnlockEdge[] = []
  const join = (from: string, to: string, label: string): void => void edges.push({ from, to, label })
  for (const { id, role } of things) {
    if (role?.type === 'item') join(`object:${id}`, `item:${role.item}`, 'gives')
    if (role?.type === 'door' && role.needs) join(`item:${role.needs}`, `object:${id}`, 'unlocks')
    if (role && 'takes' in role && role.takes) join(`item:${role.takes}`, `object:${id}`, 'fits')
    if (role?.type === 'code-lock' && role.clue)
      join(`object:${role.clue}`, `object:${id}`, 'tells the code of')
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
      for (const condition of conditionsOf(rule)) {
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
function scriptedIn({ logic, search, witness }: Inquiry, wired: UnlockEdge[]): UnlockEdge[] {
  return logic.things.flatMap(({ id, role, number }) => {
    const to = `object:${id}`
    if (role?.type !== 'door' || role.byHand || wired.some((edge) => edge.to === to)) return []
    const opened = search.situations.find(({ state }) => packed(state.puzzle)[number] & ON)
    const acts = opened ? witness.plans.waysTo(opened).map(({ act }) => act) : []
    const used = acts.flatMap((act) => (act?.type === 'command' && act.thing) || []).at(-1)
    return used ? { from: `object:${used.id}`, to, label: 'opens, by script' } : []
  })
}

/** For each thing, the door or lift that had just moved when it first came within reach. */
function accessIn({ logic, search, ways, witness }: Inquiry): UnlockEdge[] {
  const firsts = new Map<Thing, Situation>(search.reached)
  for (const { from, sequel } of ways) {
    for (const zone of sequel.entered) {
      const thing = logic.things[logic.zones[zone].thing]
      if (!firsts.has(thing) && ['goal', 'plate', 'trigger'].includes(thing.role?.type ?? ''))
        firsts.set(thing, from)
    }
  }
  return [...firsts].map(([thing, situation]) => {
    const movers = witness.plans.waysTo(situation).flatMap(({ from, sequel }) =>
      logic.tracks.flatMap((track, number) => {
        const [before, after] = [from.state.puzzle, sequel.state.puzzle]
        const opens = logic.things[track.thing].role?.type === 'lift' || packed(after)[track.thing] & ON
        return opens && before.movers[number].stop !== after.movers[number].stop
          ? logic.things[track.thing]
          : []
      }),
    )
    const last = movers.at(-1)
    return { from: last ? `object:${last.id}` : START, to: `object:${thing.id}`, label: 'leads to' }
  })
}
