import { checkKnown, knownLevels, mistakesOn } from '../main/check/testing/known-answers.ts'
import { reportFault, seedsAsked } from './support/soak.ts'

// The levels in ../shared whose answers are known, as they stand and then turned and shifted.
// Usage: npx tsx bench/verdicts.soak.ts [TURNS] [FIRST SEED]
const levels = [...knownLevels('verdicts'), ...knownLevels('cases')]
if (levels.length === 0) console.log('Skipped: ../shared is absent.')
let [checks, wrong, slowest] = [0, 0, { name: '', seconds: 0 }]
for (const [number, known] of levels.entries()) {
  const turns = known.isFixed ? [] : seedsAsked(5).map((turn) => turn * 1000 + number)
  for (const seed of [undefined, ...turns]) {
    const before = process.cpuUsage()
    const mistakes = await mistakesOn(known, seed)
    const seconds = process.cpuUsage(before).user / 1e6
    if (seconds > slowest.seconds) slowest = { name: known.name, seconds }
    checks++
    if (mistakes.length === 0) continue
    wrong++
    const kept =
      process.env.FOOTHOLD_FAULTS && seed !== undefined
        ? await checkKnown(known, seed, { budget: 1 })
        : undefined
    reportFault(`${known.name}${seed === undefined ? '' : `-${seed}`}`, mistakes.join(' '), kept?.document)
  }
}
console.log(
  `${wrong} wrong of ${checks}. The slowest, ${slowest.name}, took ${slowest.seconds.toFixed(1)} s of processor time.`,
)
