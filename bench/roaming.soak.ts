import type { Technique } from '../core/check/options.ts'
import type { Report } from '../core/check/report.ts'
import { build } from '../core/check/testing/random-puzzles.ts'
import { check } from '../core/check/testing/sites.ts'
import { timedPlan } from '../core/check/testing/timed-puzzles.ts'
import { seeded } from '../core/collision/testing/wander.ts'
import { checkKnown, knownLevels } from '../main/check/testing/known-answers.ts'
import { seedsAsked } from './support/soak.ts'
import { printTable } from './support/table.ts'

// What roaming is worth as a net. A part of the model is taken out; a level counts as planted if the check then
// misses its fault without roaming, and as caught if it finds it with. Usage: npx tsx bench/roaming.soak.ts [COUNT] [FIRST SEED]
type Check = (without: Technique[]) => Promise<Report>

const TURNS = 3
const faultsIn = ({ findings }: Report): string[] =>
  findings.flatMap(({ kind }) =>
    kind === 'leak' ? kind : kind === 'trap' || kind === 'softlock' ? 'dead end' : [],
  )

const known = knownLevels('verdicts')
  .filter(
    ({ kinds, isFixed }) => !isFixed && kinds?.some((kind) => ['leak', 'trap', 'softlock'].includes(kind)),
  )
  .flatMap((one) =>
    Array.from(
      { length: TURNS },
      (_, turn): Check =>
        async (without) =>
          (await checkKnown(one, turn, { without })).report,
    ),
  )
const generated = seedsAsked(100).map((seed): Check => {
  const { level, scripts } = build(timedPlan(seed), seeded(seed))
  return (without) => check(level, scripts, { without })
})

const rows = []
for (const [title, checks] of Object.entries({
  'Known levels, turned': known,
  'Random timed puzzles': generated,
})) {
  const counts = { air: [0, 0], races: [0, 0] }
  for (const run of checks) {
    const real = faultsIn(await run(['roaming']))
    for (const part of real.length > 0 ? (['air', 'races'] as const) : []) {
      const seen = faultsIn(await run([part, 'roaming']))
      const missed = real.filter((fault) => !seen.includes(fault))
      if (missed.length === 0) continue
      const found = faultsIn(await run([part]))
      counts[part][0]++
      if (missed.every((fault) => found.includes(fault))) counts[part][1]++
    }
  }
  rows.push(...Object.entries(counts).map(([part, numbers]) => [title, part, ...numbers]))
}
printTable(['Levels', 'Taken out', 'Planted', 'Caught by roaming'], rows)
