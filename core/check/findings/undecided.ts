import { warning, type Finding } from '../report.ts'
import { capital, nameOf } from './assumptions.ts'
import { whereOf, type Results } from './results.ts'

const MOST_NAMED = 8

/** Each limit that kept the search from seeing everything. */
export function* findLimits(results: Results): Generator<Finding> {
  const { limit, budget, spawn, search } = results
  const { position } = spawn
  const isPuzzle = limit === 'states' || (limit === 'budget' && search.situations.length > 10_000)
  if (limit === 'game') {
    const message =
      'The levels together have more states than the search can hold. Carry fewer optional things from level to level, or give fewer levels a way back.'
    yield warning({ kind: 'undecided', message, position })
  } else if (limit === 'area') {
    const message =
      'The search stopped before it had been everywhere: there is more ground than it can hold. Fence the level in.'
    yield warning({ kind: 'undecided', message, position })
  } else if (limit && !isPuzzle) {
    const message = `The search used up its budget of ${budget.limit} steps before it had been everywhere. Raise the budget, or fence the level in.`
    yield warning({ kind: 'undecided', message, position })
  } else if (limit) {
    yield tooManyStates(results)
  }

  yield* results.doubts ?? []

  const counters = new Set<number | undefined>()
  for (const way of results.waysWhere(({ story }) => story.beyond !== undefined)) {
    if (way.story.beyond === undefined || counters.size === counters.add(way.story.beyond).size) continue
    const message = `${capital(nameOf(results, way.story.beyond))} can go past the values that were followed, and still makes a difference there. Stop it counting at some value, or make it start again.`
    yield warning({ kind: 'undecided', message, position: whereOf(results, way) })
  }
  for (const way of results.waysWhere(({ story }) => story.isCut === true).slice(0, 1)) {
    const message =
      'More can happen here while a timer runs or something moves than the search can try. Shorten the time, or let fewer things take part.'
    yield warning({ kind: 'undecided', message, position: whereOf(results, way) })
  }
}

function tooManyStates(results: Results): Finding {
  const { states, model } = results.search.parts
  const counts = new Map<string, number>()
  const objects = new Set<string>()
  for (const fact of states.facts.toSorted((a, b) => states.countOf(b) - states.countOf(a))) {
    const owner = model.facts.owners[fact]
    if (states.countOf(fact) === 1 || fact === model.facts.won) continue
    counts.set(nameOf(results, fact), states.countOf(fact))
    if ('thing' in owner) objects.add(owner.thing.id)
  }
  const names = [...counts.keys()]
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : ''
  const why =
    results.limit === 'states'
      ? 'hold in its memory'
      : `try within its budget of ${results.budget.limit} steps`
  return warning({
    kind: 'undecided',
    message: `The puzzle has more states than the search can ${why}. They are multiplied by ${names.slice(0, MOST_NAMED).join(', ')}${more}. Let fewer of those depend on each other.`,
    position: results.spawn.position,
    objects: [...objects],
  })
}
