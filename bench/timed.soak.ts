import { judgePlan } from '../core/check/testing/judge.ts'
import { soundTimedPlan, timedPlan } from '../core/check/testing/timed-puzzles.ts'
import { reportFault, seedsAsked, Tally } from './support/soak.ts'

// Random timed puzzles, each held to random play on the real simulation, and for every third a sound one,
// which must pass. Usage: npx tsx bench/timed.soak.ts [COUNT] [FIRST SEED]
const MOST_UNDECIDED = 0.05
const seeds = seedsAsked(300)
const tally = new Tally()
let slowest = 0

async function judge(sort: 'random' | 'sound', seed: number): Promise<void> {
  const plan = sort === 'sound' ? soundTimedPlan(seed) : timedPlan(seed)
  const { report, objections, seconds, level, scripts } = await judgePlan(plan, seed)
  const name = `${sort}-${seed}`
  const told = report.findings.map(({ kind, message }) => `${kind}: ${message}`).join(' ')
  tally.add(`${sort}, ${report.verdict}`)
  slowest = Math.max(slowest, seconds)
  if (objections.length > 0) tally.add(`${sort}, contradicted`)
  for (const { text, replay } of objections.slice(0, 1)) reportFault(name, text, { level, scripts }, replay)
  if (sort === 'sound' && report.verdict !== 'pass')
    reportFault(name, `It is ${report.verdict}. ${told}`, { level, scripts })
  else if (report.verdict === 'undecided') console.log(`${name}: undecided. ${told}`)
  if (seconds > 30) reportFault(name, `It took ${seconds.toFixed(0)} s.`, { level, scripts })
}

for (const seed of seeds) {
  await judge('random', seed)
  if (seed % 3 === 0) await judge('sound', seed / 3)
}
console.log(tally.counts, `The slowest check took ${slowest.toFixed(1)} s of processor time.`)
if (tally.counts['random, undecided'] >= MOST_UNDECIDED * seeds.length)
  reportFault('All', 'Too many are undecided.')
