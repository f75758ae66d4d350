import { CRATE_SCENES } from '../core/check/testing/crate-faults.ts'
import { faultyLevel, misjudged } from '../core/check/testing/faults.ts'

// Levels with one known fault to do with crates, and their sound twins, at random turns and offsets.
// Usage: npx tsx bench/crates.soak.ts [COUNT] [FIRST SEED]
const [count = 500, first = 0] = process.argv.slice(2).map(Number)
let wrong = 0
for (let seed = first; seed < first + count; seed++) {
  const mistake = await misjudged(seed, CRATE_SCENES)
  if (mistake === undefined) continue
  wrong++
  console.log(`${faultyLevel(seed, CRATE_SCENES).title}: ${mistake}`)
}
console.log(`${wrong} wrong of ${count}.`)
process.exitCode = wrong > 0 ? 1 : 0
