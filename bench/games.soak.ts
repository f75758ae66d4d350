// Holds the check of generated games to an exhaustive search, with the search's reductions and without.
// Usage: tsx bench/games.soak.ts [COUNT] [FIRST SEED]
import { compareOnGame } from '../core/check/testing/exhaustive-games.ts'
import { reportFault, seedsAsked, Tally } from './support/soak.ts'

const seeds = seedsAsked(100)
const tally = new Tally()
for (let [seed, done] = [seeds[0], 0]; done < seeds.length; seed++) {
  const compared = await compareOnGame(seed)
  if (!compared) {
    tally.add('too large for the exhaustive search')
    continue
  }
  const { plan, expected, differences } = compared
  done++
  tally.add(expected.outcome)
  tally.add(`of ${plan.levels.length} levels`)
  if (expected.skipped.length > 0) tally.add('with a skip')
  if (plan.ways.some(({ from, to }) => to <= from)) tally.add('with a way back')
  const reduced = (await compareOnGame(seed, { plainUpTo: 0 }))?.differences ?? []
  if (differences.length > 0) reportFault(`game-${seed}`, differences.join('\n  '))
  if (reduced.length > 0) reportFault(`game-${seed}-reduced`, reduced.join('\n  '))
  if (done % 10 === 0) console.log(done, tally.counts)
}
