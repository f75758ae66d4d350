import { seeded } from '../core/collision/testing/wander.ts'
import { checkBaked } from '../core/check/check-baked.ts'
import { mansion, thrownOpen } from '../core/check/testing/mansion.ts'
import { build } from '../core/check/testing/random-puzzles.ts'
import { bake } from '../core/play/testing/levels.ts'
import { printTable } from './support/table.ts'
import { median } from './support/timing.ts'

// 20 rooms, 12 doors, 20 items and 8 switches, against the same rooms with every door open. One thread, warmed up.
const ROUNDS = 3
const rows = []
for (const [seed, jumpHeight] of [
  [1, 0],
  [2, 0],
  [1, 0.9],
  [2, 0.9],
]) {
  const plan = mansion(seed)
  const levels = await Promise.all(
    [thrownOpen(plan), plan].map((one) => bake(build(one, seeded(seed), jumpHeight).level)),
  )
  const seconds: number[][] = [[], []]
  let outcome = ''
  for (let round = rows.length === 0 ? -1 : 0; round < ROUNDS; round++) {
    for (const [which, baked] of levels.entries()) {
      const before = process.cpuUsage()
      const { report } = await checkBaked(baked)
      if (round >= 0) seconds[which].push(process.cpuUsage(before).user / 1e6)
      outcome = `${report.verdict}, ${report.explored.states} states, ${report.explored.steps} steps`
    }
  }
  const [open, locked] = seconds.map(median)
  rows.push([`Layout ${seed}, jump ${jumpHeight} m`, open, locked, locked / open, outcome])
}
printTable(['Level', 'CPU seconds, all open', 'As a puzzle', 'Ratio', 'Result'], rows)
