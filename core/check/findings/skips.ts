import { centreOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { staysIn } from '../evidence/origins.ts'
import type { Fact } from '../puzzle/facts.ts'
import type { Way } from '../puzzle/situations.ts'
import { error, warning, type Finding } from '../report.ts'
import type { Necessity } from './necessity.ts'
import { MOST_ROWS, type Results } from './results.ts'

/** The required objects that some win does without. */
export function* findSkips(results: Results, necessity: Necessity): Generator<Finding> {
  const { search, level } = results
  const skipped = [...search.parts.model.facts.met].filter(([, fact]) => !necessity.needs(level, fact))
  for (const [thing, fact] of skipped.slice(0, 2 * MOST_ROWS)) yield* skipOf(results, thing, fact)
}

function* skipOf({ overview, search, level, path }: Results, thing: Thing, met: Fact): Generator<Finding> {
  const { states } = search.parts
  const meets = ({ ending, state }: Way): boolean =>
    (ending ? ending.values[met] : states.valueIn(state, met)) === true
  const meeting = new Set([search.root, ...search.situations].flatMap(({ ways }) => ways.filter(meets)))
  const tour = overview.tourBy((way) => !meeting.has(way))
  if (overview.winsBy(tour).length === 0) return

  const evidence = overview.showWin(tour)
  const stays = evidence ? staysIn(evidence).filter(({ origin }) => (origin?.entry.level ?? 0) === level) : []
  const what = `${path === undefined ? 'level' : 'game'} can be won without ${doingOf(thing)} "${thing.id}"`
  const place = { position: centreOf(thing.bounds), objects: [thing.id] }
  if (!evidence || stays.some(({ values }) => values[met])) {
    const message = `It seems that the ${what}, which is required, but the checker could not play that short cut. Try it by hand.`
    yield warning({ kind: 'undecided', message, ...place })
    return
  }
  const why = stays.length === 0 ? ' The player never has to come into this level.' : ''
  const { replay, steps } = evidence
  yield error({
    kind: 'skippable',
    message: `The ${what}, which is required.${why}`,
    replay,
    steps,
    ...place,
  })
}

function doingOf({ role }: Thing): string {
  const { body, events } = traitsOf(role)
  return events.pickup ? 'picking up' : body === 'volume' ? 'entering' : 'using'
}
