import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { LevelDocument } from '../core/level/patch.ts'
import { newGame } from '../core/level/game/schema.ts'
import type { Level } from '../core/level/schema/level.ts'
import { writeLighthouse } from '../main/project/testing/lighthouse.ts'
import { loadLevel } from '../main/project/load-level.ts'
import { benchFolder, runCheck } from './support/command.ts'
import { writeLevel } from './support/soak.ts'
import { printTable } from './support/table.ts'

// Ten copies of the lighthouse as one game, against the sum of their own checks. Each of the first five has a relic, and
// the last needs all five. Relics that are handed out make a sound game. Those that can be left make 32 ways through it.
const LEVELS = 10
const RELICS = ['a', 'b', 'c', 'd', 'e'].map((letter) => `relic-${letter}`)

const folder = benchFolder()
const source = await loadLevel(await writeLighthouse(folder))

/** With items of its own, so that nothing else goes from one level to the next. */
function copyOf({ level, scripts }: LevelDocument, number: number): LevelDocument {
  const ids = new RegExp(`(?<=["'])(${(level.items ?? []).map(({ id }) => id).join('|')})(?=["'])`, 'g')
  const rename = (text: string): string => text.replace(ids, `$1-${number}`)
  const renamed = Object.values(scripts).map((text, at) => [`script-${at}.ts`, rename(text)])
  return {
    level: JSON.parse(rename(JSON.stringify(level))) as Level,
    scripts: Object.fromEntries(renamed) as Record<string, string>,
  }
}

function withRelics(level: Level, number: number, canBeLeft: boolean): Level {
  const [item, wires] = [RELICS.at(number), level.wires ?? []]
  const allOf = RELICS.map((relic) => ({ type: 'has', item: relic }) as const)
  if (number === LEVELS - 1)
    return { ...level, wires: wires.map((wire) => (wire.from === 'winch' ? { ...wire, allOf } : wire)) }
  if (!item) return level
  if (!canBeLeft)
    return { ...level, wires: [...wires, { from: 'winch', when: 'on', do: [{ type: 'give', item }] }] }
  const relic: Level['objects'][number] = {
    id: item,
    position: [1, 1, 7],
    shape: { type: 'box', size: [0.2, 0.2, 0.2] },
    role: { type: 'item', item },
  }
  return { ...level, objects: [...level.objects, relic] }
}

function writeGame(name: string, canBeLeft: boolean): string {
  const paths = copies.map(({ level, scripts }, number) => {
    writeLevel(folder, `${name}-${number}`, { level: withRelics(level, number, canBeLeft), scripts })
    return `${name}-${number}.level.json`
  })
  const file = join(folder, `${name}.game.json`)
  writeFileSync(file, JSON.stringify(newGame(name, name, paths)))
  return file
}

const copies = Array.from({ length: LEVELS }, (_, number) => copyOf(source.document, number))
const games = Object.entries({ 'handed-out': false, 'can-be-left': true }).map(([name, canBeLeft]) => ({
  name,
  run: runCheck(writeGame(name, canBeLeft)),
}))
const alone = copies.map((copy, number) => runCheck(writeLevel(folder, `alone-${number}`, copy)))
const sum = alone.reduce((total, { cpuSeconds }) => total + cpuSeconds, 0)
printTable(
  ['Relics', 'Verdict', 'Processor seconds', 'Levels alone', 'Ratio', 'Peak MB', 'States'],
  games.map(({ name, run: { report, cpuSeconds, megabytes } }) => [
    name,
    report.verdict,
    cpuSeconds,
    sum,
    cpuSeconds / sum,
    megabytes,
    report.explored.states,
  ]),
)
