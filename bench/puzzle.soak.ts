import { compareOn } from '../core/check/testing/exhaustive.ts'

// Random puzzles against an exhaustive search. Each is checked as it would be, and as if it were too
// large to try in every order. Usage: npx tsx bench/puzzle.soak.ts [COUNT] [FIRST SEED]
const [count = 300, first = 0] = process.argv.slice(2).map(Number)
const tally = { sound: 0, unwinnable: 0, losable: 0, wrong: 0, 'wrong when reduced': 0 }
for (let seed = first; seed < first + count; seed++) {
  const { expected, difference } = await compareOn(seed)
  const reduced = await compareOn(seed, { mostExact: 0 })
  tally[expected]++
  if (difference) tally.wrong++
  if (reduced.difference) tally['wrong when reduced']++
  if (difference ?? reduced.difference)
    console.log(`Seed ${seed}: ${difference ?? `when reduced, ${reduced.difference}`}`)
}
console.log(tally)
process.exitCode = tally.wrong + tally['wrong when reduced'] > 0 ? 1 : 0
