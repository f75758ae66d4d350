import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { formatLevel } from '../../core/level/file/format-level.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import type { Replay } from '../../core/play/replay.ts'

/** From `[COUNT] [FIRST SEED]` on the command line. */
export function seedsAsked(usual: number): number[] {
  const [count = usual, first = 0] = process.argv.slice(2).map(Number)
  return Array.from({ length: count }, (_, n) => first + n)
}

/** Writes a level, and gives its file. Its scripts take its name, so that several can share a folder. */
export function writeLevel(folder: string, name: string, { level, scripts }: LevelDocument): string {
  mkdirSync(folder, { recursive: true })
  const paths = Object.entries(scripts).map(([path, text]) => {
    writeFileSync(join(folder, `${name}-${path}`), text)
    return `${name}-${path}`
  })
  const file = join(folder, `${name}.level.json`)
  writeFileSync(file, formatLevel(paths.length > 0 ? { ...level, scripts: paths } : level))
  return file
}

/** Tells of a fault and fails the run. With FOOTHOLD_FAULTS set to a folder, what shows it is kept there. */
export function reportFault(name: string, text: string, document?: LevelDocument, replay?: Replay): void {
  console.log(`${name}: ${text}`)
  process.exitCode = 1
  const folder = process.env.FOOTHOLD_FAULTS
  if (!folder || !document) return
  writeLevel(folder, name, document)
  if (replay) writeFileSync(join(folder, `${name}.replay.json`), JSON.stringify(replay))
}

export class Tally {
  readonly counts: Record<string, number> = {}

  add(name: string): void {
    this.counts[name] = (this.counts[name] ?? 0) + 1
  }
}
