import { planOf, randomDungeon, solveDungeon } from '../core/check/testing/dungeons.ts'
import { outcomeOf } from '../core/check/testing/exhaustive.ts'
import { build } from '../core/check/testing/random-puzzles.ts'
import { seeded } from '../core/collision/testing/wander.ts'
import { runReplay } from '../core/play/replay.ts'
import { bake } from '../core/play/testing/levels.ts'
import { benchFolder, runCheck } from './support/command.ts'
import { reportFault, seedsAsked, Tally, writeLevel } from './support/soak.ts'
import { median } from './support/timing.ts'

// Dungeons of 60 rooms through the built command, against an exhaustive search of their rooms.
// Usage: npx tsx bench/dungeons.soak.ts [COUNT] [FIRST SEED]
const [MOST_SECONDS, MOST_MEGABYTES] = [20, 1024]
const folder = benchFolder()
const tally = new Tally()
const runs = []
for (const seed of seedsAsked(100)) {
  const dungeon = randomDungeon(seed)
  const { truth } = solveDungeon(dungeon)
  const { level } = build(planOf(dungeon), seeded(seed), seed % 4 < 2 ? 0 : 0.9)
  const [name, document] = [`dungeon-${seed}`, { level, scripts: {} }]
  const { report, ...run } = runCheck(writeLevel(folder, name, document))
  const { walkthrough, findings } = report
  runs.push(run)
  tally.add(truth)
  const wins =
    truth === 'unwinnable' ||
    (walkthrough && (await runReplay(await bake(level), walkthrough)).outcome === 'won')
  if (outcomeOf(report) !== truth || !wins) {
    tally.add('wrong')
    const told = findings.slice(0, 3).map(({ message }) => message)
    reportFault(
      name,
      `${outcomeOf(report)}, not ${truth}${wins ? '' : ', with no win'}. ${told.join(' ')}`,
      document,
    )
  }
  if (run.seconds > MOST_SECONDS || run.megabytes > MOST_MEGABYTES) {
    tally.add('over a limit')
    reportFault(
      name,
      `${run.seconds.toFixed(0)} s (${run.cpuSeconds.toFixed(0)} s of processor time) and ${run.megabytes.toFixed(0)} MB.`,
      document,
    )
  }
}
console.log(tally.counts)
for (const measure of ['seconds', 'cpuSeconds', 'megabytes'] as const) {
  const values = runs.map((run) => run[measure])
  console.log(`${measure}: median ${median(values).toFixed(1)}, most ${Math.max(...values).toFixed(1)}`)
}
