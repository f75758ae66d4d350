import { CRATE_SCENES } from '../core/check/testing/crate-faults.ts'
import { faultyLevel, misjudged } from '../core/check/testing/faults.ts'
import { VERB_SCENES } from '../core/check/testing/verb-faults.ts'

// Levels with one known fault, and their sound twins, at random turns and offsets.
// Usage: npx tsx bench/check.soak.ts [COUNT] [FIRST SEED] [verbs|crates]
const [count = 500, first = 0] = process.argv.slice(2, 4).map(Number)
const scenes = { verbs: VERB_SCENES, crates: CRATE_SCENES }[process.argv[4]]
let wrong = 0
for (let seed = first; seed < first + count; seed++) {
  const mistake = await misjudged(seed, scenes)
  if (mistake === undefined) continue
  wrong++
  console.log(`${faultyLevel(seed, scenes).title}: ${mistake}`)
}
console.log(`${wrong} wrong of ${count}.`)
process.exitCode = wrong > 0 ? 1 : 0
