import type { Thing } from '../../play/baked.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import type { Fact } from '../puzzle/facts.ts'
import { testedIn } from '../puzzle/tested.ts'
import type { UnlockNode, Unlocks } from '../report.ts'
import type { Necessity } from './necessity.ts'
import type { Results } from './results.ts'

/** Marks each node as needed by every win, optional, or used by nothing. */
export function withNeeds(results: Results, necessity: Necessity, { nodes, edges }: Unlocks): UnlockNode[] {
  const { logic, level, game, search } = results
  const { facts, knowledge } = search.parts.model
  const tested = new Set([...testedIn(knowledge), ...knowledge.sharing.wanted])
  const byKey = new Map(nodes.map((node) => [node.key, node]))

  function factsOf({ type, label, object }: UnlockNode): Fact[] {
    const thing = object === undefined ? undefined : game.puzzle.find(object)
    if (thing)
      return [...Object.values(facts.fields[thing.number]), facts.stops[thing.track ?? -1] ?? []].flat()
    const variable = facts.variables[logic.variables.findIndex(({ id }) => id === label)] as Fact | undefined
    const fact = type === 'inventory' ? facts.items.get(label) : type === 'variable' ? variable : undefined
    return fact === undefined ? [] : [fact]
  }

  /** A door, a goal or a note is of use in itself. A switch or an item is only there for the sake of something else. */
  function isIdle(thing: Thing, own: Fact[]): boolean {
    const { events, changes, body, ends, shines } = traitsOf(thing.role)
    const isMeans = (events.on ?? events.pickup) !== undefined && !(changes && body === 'solid')
    const isHeard = (Object.keys(events) as (keyof typeof events)[]).some(
      (when) => game.puzzle.wiring.listenersAt(when, thing.id).length > 0,
    )
    const isRead = own.some((fact) =>
      knowledge.footprints.readersOf(fact).some((cause) => cause.thing && cause.thing !== thing),
    )
    return isMeans && !ends && !shines && !isHeard && !isRead
  }

  function isUnused(node: UnlockNode): boolean {
    const own = factsOf(node)
    const thing = node.object === undefined ? undefined : game.puzzle.find(node.object)
    if (!thing) return own.length > 0 && !tested.has(own[0])
    const onward = edges.flatMap(({ from, to }) => (from === node.key ? (byKey.get(to) ?? []) : []))
    return isIdle(thing, own) && onward.every((next) => next.object === undefined && isUnused(next))
  }

  function isNeeded(node: UnlockNode): boolean {
    const thing = node.object === undefined ? [] : [game.puzzle.find(node.object) ?? []].flat()
    if (node.type === 'start' || node.type === 'win') return results.walkthrough?.first !== undefined
    return [...thing, ...factsOf(node)].some((what) => necessity.needs(level, what))
  }

  return nodes.map((node) => ({
    ...node,
    need: isNeeded(node) ? 'needed' : isUnused(node) ? 'unused' : 'optional',
  }))
}
