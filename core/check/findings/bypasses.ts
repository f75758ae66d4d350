import { centreOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import { ticksIn } from '../../play/ticks.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import { degreesBetween, lengthOf } from '../ground/heading.ts'
import { isJump, SPOT } from '../ground/move.ts'
import type { Situation } from '../puzzle/situations.ts'
import { warning, type Finding } from '../report.ts'
import { MOST_ROWS, wayAlong, type Results } from './results.ts'

/** Metres from one face of a door to the other. A longer way round is taken to be the designer's own. */
const SHORT_WAY_ROUND = 30

/** Locked doors whose far side the player can get to by a jump or a gap. */
export function* findBypasses(results: Results): Generator<Finding> {
  let rows = 0
  for (const door of results.logic.things.filter((thing) => behaviourOf(thing).isLock?.(thing))) {
    const finding = rows < MOST_ROWS ? bypassOf(results, door) : undefined
    if (!finding) continue
    rows++
    yield finding
  }
}

function bypassOf(results: Results, door: Thing): Finding | undefined {
  const { ground, survey, search, logic, replays } = results
  const { states, model } = search.parts
  const against = ground
    .placesNear(door, survey.gauge.spacing)
    .filter((place) => survey.spotAt(place) === SPOT.wall && door.objects.includes(survey.objectAt(place)))
  const own = Object.values(model.facts.fields[door.number])
  const isLocked = ({ state }: Situation): boolean =>
    own.every((fact) => states.valueIn(state, fact) === model.facts.initial[fact])
  const sideIn = ({ region }: Situation): Place[] => against.filter((place) => region.has(place))
  const first = search.situations.find((situation) => sideIn(situation).length > 0 && isLocked(situation))
  if (!first) return undefined

  // The nearest to its middle is before a face. From one edge to the other is no way past a door that stands proud.
  const [x, , z] = centreOf(door.bounds)
  const gapTo = (place: Place): number => lengthOf(survey.feetAt(place).x - x, survey.feetAt(place).z - z)
  const [near] = sideIn(first).sort((a, b) => gapTo(a) - gapTo(b))
  const beyond = new Set(
    against.filter((place) => degreesBetween(survey.facingAt(place), survey.facingAt(near)) > 170),
  )
  if (beyond.size === 0) return undefined
  const start = search.situations[0].region.layout.poses
  // A way through another door, once that is open, is no gap, and nor is a teleporter.
  const barred = (edge: Edge): boolean =>
    survey.endOf(edge) < 0 ||
    survey
      .conditionOf(edge)
      .some(
        (pose, at, list) =>
          at % 2 === 1 && pose !== start[list[at - 1]] && survey.fixtures[list[at - 1]].solid,
      )
  const routes = ground.routesFrom(near, first.region, { barred })
  const far = routes.nearest((place) => beyond.has(place), ticksIn(SHORT_WAY_ROUND / logic.player.speed))
  if (far === NONE) return undefined

  const route = routes.to(far)
  const evidence = replays.show(wayAlong(results, first, route[route.length - 1]), {
    shown: (_, game) => !game.puzzle.isOn(door),
  })
  if (!evidence) return undefined
  const how = route.some((edge) => isJump(survey.moveOf(edge).kind)) ? 'jump' : 'walk'
  return warning({
    kind: 'bypass',
    message: `The player can ${how} round "${door.id}" while it is still locked.`,
    position: centreOf(door.bounds),
    replay: evidence.replay,
    objects: [door.id],
  })
}
