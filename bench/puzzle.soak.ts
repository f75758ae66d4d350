import type { CheckOptions } from '../core/check/check-baked.ts'
import type { Technique } from '../core/check/options.ts'
import { compareOn } from '../core/check/testing/exhaustive.ts'
import { reportFault, seedsAsked, Tally } from './support/soak.ts'

// Random puzzles against an exhaustive search: by the plain search, with each reduction alone, and with them all.
// Roaming is off, so that it cannot make up for a reduction. Usage: npx tsx bench/puzzle.soak.ts [COUNT] [FIRST SEED]
const REDUCTIONS: Technique[] = ['cone-of-influence', 'partial-order', 'clusters']
const only = (kept: Technique[]): CheckOptions => ({
  without: ['roaming', ...REDUCTIONS.filter((one) => !kept.includes(one))],
  plainUpTo: 0,
})
const WAYS = {
  plain: only([]),
  ...Object.fromEntries(REDUCTIONS.map((one) => [one, only([one])])),
  all: only(REDUCTIONS),
}

const tally = new Tally()
for (const seed of seedsAsked(300)) {
  for (const [way, options] of Object.entries(WAYS)) {
    const { expected, difference, document } = await compareOn(seed, options)
    if (way === 'plain') tally.add(expected)
    if (difference === undefined) continue
    tally.add(`wrong: ${way}`)
    reportFault(`puzzle-${seed}`, `${way}: ${difference}`, document)
  }
}
console.log(tally.counts)
