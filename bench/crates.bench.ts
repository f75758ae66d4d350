import { warehouse } from '../core/check/testing/warehouse.ts'
import { benchFolder, middleRuns, runCheck } from './support/command.ts'
import { writeLevel } from './support/soak.ts'
import { printTable } from './support/table.ts'

// Twenty rooms with four crates, three plates, ladders and vents through the built command, against the same rooms with
// no crate and no gate.
const folder = benchFolder()
const level = warehouse()
const bare = {
  ...level,
  wires: [],
  objects: level.objects.filter(({ role }) => !['crate', 'door'].includes(role?.type ?? '')),
}
const levels = Object.entries({ 'no-crates': bare, sound: level, 'low-wall': warehouse(true) })
const files = levels.map(([name, one]) => writeLevel(folder, name, { level: one, scripts: {} }))
const runs = middleRuns(
  files.map((file) => () => runCheck(file)),
  1,
)
printTable(
  ['Level', 'Verdict', 'Seconds', 'Ratio', 'Peak MB', 'States'],
  runs.map(({ seconds, megabytes, report }, at) => [
    levels[at][0],
    report.verdict,
    seconds,
    seconds / runs[0].seconds,
    megabytes,
    report.explored.states,
  ]),
)
