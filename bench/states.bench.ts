import { lightsOut, withNoPuzzle } from '../core/check/testing/big-puzzles.ts'
import { knownLevels } from '../main/check/testing/known-answers.ts'
import { loadLevel } from '../main/project/load-level.ts'
import { benchFolder, middleRuns, runCheck } from './support/command.ts'
import { writeLevel } from './support/soak.ts'
import { printTable } from './support/table.ts'

// Puzzles of very many states through the built command, against the same rooms with no puzzle.
const folder = benchFolder()
const files = knownLevels('verdicts').flatMap(({ name, file, big }) =>
  big ? [{ name, file, rounds: 3 }] : [],
)
for (const side of [4, 5]) {
  const name = `lights-out-${side}`
  files.push({ name, file: writeLevel(folder, name, { level: lightsOut(side), scripts: {} }), rounds: 1 })
}

const rows = []
for (const { name, file, rounds } of files) {
  const { level } = (await loadLevel(file)).document
  const bare = writeLevel(folder, `${name}-bare`, { level: withNoPuzzle(level), scripts: {} })
  const [puzzle, rooms] = middleRuns([() => runCheck(file), () => runCheck(bare)], rounds)
  const { seconds, cpuSeconds, megabytes, report } = puzzle
  rows.push([
    name,
    report.verdict,
    seconds,
    cpuSeconds,
    rooms.cpuSeconds,
    cpuSeconds / rooms.cpuSeconds,
    megabytes,
    report.explored.states,
  ])
}
printTable(
  ['Level', 'Verdict', 'Seconds', 'CPU seconds', 'With no puzzle', 'Ratio', 'Peak MB', 'States'],
  rows,
)
