import { centreOf, sizeOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { ON, SPENT, packed } from '../search/flags.ts'
import { ticksIn } from '../../play/ticks.ts'
import { Routes } from '../evidence/routes.ts'
import { NONE } from '../explore/graph.ts'
import { degreesBetween } from '../explore/heading.ts'
import { isJump, SPOT } from '../explore/move.ts'
import { warning, type Finding } from '../report.ts'
import type { Situation } from '../search/search.ts'
import { MOST_ROWS, wayTo, type Inquiry } from './inquiry.ts'

/** Metres from one face of a door to the other. A longer way round is taken to be the designer's own. */
const SHORT_WAY_ROUND = 30

/** Locked doors whose far side the player can get to by a jump or a gap. */
export function* findBypasses(inquiry: Inquiry): Generator<Finding> {
  const locked = inquiry.logic.things.filter(
    ({ role }) => role?.type === 'door' && !role.open && (role.needs || !role.byHand),
  )
  let rows = 0
  for (const door of locked) {
    const finding = rows < MOST_ROWS ? bypassOf(inquiry, door) : undefined
    if (!finding) continue
    rows++
    yield finding
  }
}

function bypassOf(inquiry: Inquiry, door: Thing): Finding | undefined {
  const { graph, search, consequences, explorer, logic, witness } = inquiry
  const { fixtures, gauge } = explorer.scout
  const { islandOf, nodes } = search.terrain
  const [x, , z] = centreOf(door.bounds)
  const against = graph
    .nodesAround(x, z, Math.max(...sizeOf(door.bounds)) / 2 + gauge.spacing)
    .filter(
      (node) => node < nodes && graph.spot[node] === SPOT.wall && door.objects.includes(graph.object[node]),
    )
  const isLocked = ({ state }: Situation): boolean => !(packed(state.puzzle)[door.number] & (ON | SPENT))
  const sideIn = ({ region }: Situation): number[] =>
    against.filter((node) => region.islands.includes(islandOf[node]))
  const first = search.situations.find((situation) => isLocked(situation) && sideIn(situation).length > 0)
  if (!first) return undefined

  const { state } = first
  const near = Math.min(...sideIn(first))
  const start = search.start.state.layout.poses
  // A way through another door, once that is open, is no gap.
  const needsAnother = (edge: number): boolean =>
    graph.conditions.all[graph.condition[edge]].some(
      (pose, at, list) => at % 2 === 1 && pose !== start[list[at - 1]] && fixtures[list[at - 1]].solid,
    )
  const routes = new Routes(graph, near, {
    layout: state.layout,
    passable: consequences.passableIn(state),
    exact: false,
    barred: needsAnother,
  })
  const beyond = new Set(
    against.filter((node) => degreesBetween(graph.facing[node], graph.facing[near]) > 170),
  )
  const far =
    beyond.size > 0
      ? routes.nearest((node) => beyond.has(node), ticksIn(SHORT_WAY_ROUND / logic.player.speed))
      : NONE
  if (far === NONE) return undefined

  const route = routes.to(far)
  const evidence = witness.show(wayTo(inquiry, first, route[route.length - 1]), {
    shown: (_, game) => !game.puzzle.isOn(door),
  })
  if (!evidence) return undefined
  const how = route.some((edge) => isJump(graph.move[edge])) ? 'jump' : 'walk'
  return warning({
    kind: 'bypass',
    message: `The player can ${how} round "${door.id}" while it is still locked.`,
    position: centreOf(door.bounds),
    replay: evidence.replay,
    objects: [door.id],
  })
}
