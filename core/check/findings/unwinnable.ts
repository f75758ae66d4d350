import { centreOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { ON, packed } from '../search/flags.ts'
import { error, type Finding } from '../report.ts'
import { listed, type Inquiry } from './inquiry.ts'

export function describeUnwinnable(inquiry: Inquiry): Finding {
  const { logic, search, graph, consequences, spawn } = inquiry
  const goals = logic.things.filter(({ role }) => role?.type === 'goal')
  const touched = new Set(graph.object.subarray(0, graph.nodes))
  const neverOpens = ({ role, number, objects }: Thing): boolean =>
    role?.type === 'door' &&
    objects.some((object) => touched.has(object)) &&
    search.situations.every(({ state }) => !(packed(state.puzzle)[number] & ON))
  const doors = logic.things.filter(neverOpens).slice(0, 3)
  const reasons = doors.map((door) => whyShut(inquiry, door))
  for (const fires of consequences.model.unbeatable) {
    const name =
      typeof fires === 'string'
        ? `the timer "${fires}"`
        : `the delay after "${logic.wires[fires].from ?? 'the start'}"`
    reasons.push(`${name} runs out before the player can get through`)
  }
  const what =
    goals.length > 0
      ? `The player cannot reach ${listed(goals.slice(0, 3).map(({ id }) => id))}`
      : 'Nothing that the player can do wins the level'
  return error({
    kind: 'unwinnable',
    message: reasons.length > 0 ? `${what}: ${reasons.join('; ')}.` : `${what}.`,
    position: goals.length > 0 ? centreOf(goals[0].bounds) : spawn.position,
    objects: [...goals, ...doors].map(({ id }) => id),
  })
}

function whyShut({ search }: Inquiry, { id, role }: Thing): string {
  const key = role?.type === 'door' && role.byHand ? role.needs : undefined
  if (!key) return `nothing opens ${id}`
  const isHeld = search.situations.some(({ state }) => state.puzzle.inventory.includes(key))
  return `${id} needs ${key}, which ${isHeld ? 'is used up on the way' : 'the player cannot get'}`
}
