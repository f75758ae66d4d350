import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import type { Triple } from '../../../core/geometry/vec3.ts'
import type { ImportOptions } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { PRESET_NAMES, type PlayerPreset } from '../../../core/level/player-presets.ts'
import { LEVEL_SUFFIX } from '../../../core/level/schema/level.ts'
import { point } from '../../../core/level/schema/values.ts'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import { job } from '../../jobs/kinds/new-level.ts'
import { stemOf } from '../../project/project-files.ts'
import { withImportOptions } from '../import-options.ts'
import { printJson, printLines, printWarnings, showPoint, withJobRunner, withProgress } from '../terminal.ts'

interface Options extends ImportOptions {
  from?: string
  scale?: number
  spawn?: Triple
  player?: PlayerPreset
  json?: boolean
}

export function register(program: Command): void {
  const command = program
    .command('new')
    .description('make a level, copying a mesh and what it needs into its folder')
    .argument('<level>')
    .option('--from <mesh>', 'the mesh to start from; without one, the level has a plain floor')
    .option('--scale <factor>', 'scale the mesh by this', parseScale)
    .option(
      '--spawn <x,y,z>',
      "where the player's feet start, in metres after scaling; by default a place is found",
      parsePoint,
    )
    .addOption(
      new Option('--player <preset>', "move as this engine's default character").choices(PRESET_NAMES),
    )
  withImportOptions(command).option('--json', 'print { level, spawn, warnings }').action(makeLevel)
}

function parseScale(text: string): number {
  const scale = Number(text)
  if (scale >= 1e-6 && scale <= 1e6) return scale
  throw new InvalidArgumentError('It must be a positive number, such as 0.01.')
}

function parsePoint(text: string): Triple {
  const parsed = point.safeParse(text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part))))
  if (parsed.success) return parsed.data
  throw new InvalidArgumentError('It must be three numbers, such as 4,0,-2.5.')
}

async function makeLevel(
  given: string,
  { from, scale, spawn, unit, up, player, json }: Options,
  command: Command,
): Promise<void> {
  if (from === undefined && (scale ?? unit ?? up))
    command.error('error: --scale, --unit and --up need --from')
  const path = /\.json$/i.test(given) ? given : given + LEVEL_SUFFIX
  if (existsSync(path))
    throw new InputError(path, 'this already exists. Choose another name, or delete it first.')

  const { saveLevel } = await import('../../project/save-level.ts')
  const choices = { name: stemOf(path).slice(0, 200), options: { unit, up }, scale, spawn, player }
  const { level, notes } =
    from === undefined
      ? (await import('../../project/starter-level.ts')).levelWithFloor(choices)
      : await withJobRunner((runner) => {
          const task = { file: resolve(from), folder: dirname(resolve(path)), choices }
          return withProgress({ json }, (onProgress) => runner.run(job, task, { onProgress }))
        })
  const outcome = await saveLevel(resolve(path), { level, scripts: {} }, new Map())
  if (outcome.status !== 'saved') throw new InputError(path, 'another program has just made this file.')

  const feet = level.objects.find(({ role }) => traitsOf(role).starts)?.position ?? [0, 0, 0]
  if (json) return printJson({ level: path, spawn: feet, warnings: notes })
  printWarnings(notes)
  printLines(`Made ${path}, with the spawn at ${showPoint(feet)}.`)
}
