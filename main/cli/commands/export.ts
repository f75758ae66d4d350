import { resolve } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { rethrowFor } from '../../../core/level/overflow.ts'
import { formatBytes } from '../../../core/package/format-bytes.ts'
import { findingLine } from '../../check/reports/text.ts'
import type { ExportChoices, ExportResult } from '../../export/run-export.ts'
import { job as gameJob } from '../../jobs/kinds/export-game.ts'
import { job as levelJob } from '../../jobs/kinds/export.ts'
import { EXIT, printJson, printLines, printWarnings, withJobRunner, withProgress } from '../terminal.ts'

const MOST_SIZES = 12
const GLB = /\.glb$/i

interface Options extends Pick<ExportChoices, 'force' | 'meshopt' | 'lights' | 'project' | 'budget'> {
  output?: string
  web?: string
  glb?: boolean
  json?: boolean
}

export function register(program: Command): void {
  program
    .command('export')
    .description('check a level or a game, then write it as a package, a GLB or a web site')
    .argument('<level>', 'a level file, or a game file')
    .option('-o, --output <file>', 'the package to write, such as vault.foothold')
    .option(
      '--glb',
      'write level.glb alone, as an output that ends in .glb also does; for a game, a folder of GLBs',
    )
    .addOption(new Option('--web <folder>', 'write a static site that plays it').conflicts(['output', 'glb']))
    .option('--meshopt', 'compress the geometry with EXT_meshopt_compression')
    .addOption(
      new Option(
        '--lights <units>',
        'for a GLB: candela, as glTF has them, or scaled to look right in Godot',
      ).choices(['candela', 'godot']),
    )
    .option('--no-project', 'leave out the source files that let the editor open the package')
    .option('--budget <steps>', 'the most steps that the check may take', wholeNumber)
    .option('--force', 'export it even if it fails or is undecided, marked as not validated')
    .option(
      '--json',
      'print { written, validated, verdict, failed, findings, errors, warnings, bytes, sizes }',
    )
    .action(async (file: string, { output, web, glb, json, ...choices }: Options, command: Command) => {
      const to = web ?? output
      if (!to) return command.error('error: say where to export to, with -o <file> or --web <folder>')
      const form = web ? 'web' : glb || GLB.test(to) ? 'glb' : 'package'
      if (choices.lights === 'godot' && form !== 'glb')
        command.error('error: --lights godot is only for a GLB')
      const { loadLevelOrGame } = await import('../../project/load-game.ts')
      const loaded = await loadLevelOrGame(file)
      if (loaded.game && form === 'glb' && GLB.test(to))
        command.error('error: a game has a GLB for each level, so name a folder for them: --glb -o <folder>')
      const task: ExportChoices = { ...choices, form, to: resolve(to) }
      const result = await withJobRunner((runner) =>
        withProgress({ json }, (onProgress) => {
          if (!loaded.game) {
            const [{ folder, document }] = loaded.levels
            return runner.run(levelJob, { ...task, folder, document }, { onProgress })
          }
          const { folder, game, levels } = loaded
          const documents = levels.map(({ own }) => own)
          return runner.run(gameJob, { ...task, folder, game, documents }, { onProgress })
        }),
      ).catch(rethrowFor(file))
      if (json) printJson(result)
      else tell(result, loaded.game ? 'game' : 'level', to)
      if (!result.written) process.exitCode = result.verdict === 'undecided' ? EXIT.undecided : EXIT.fails
    })
}

function wholeNumber(text: string): number {
  if (Number.isSafeInteger(Number(text)) && Number(text) > 0) return Number(text)
  throw new InvalidArgumentError('It must be a whole number above 0.')
}

function tell(
  { written, validated, verdict, findings, errors, warnings, bytes, sizes }: ExportResult,
  noun: string,
  to: string,
): void {
  printWarnings(warnings)
  const problems = [...findings.map(findingLine), ...errors.map((message) => `error: ${message}`)]
  if (!written) {
    const reason = {
      pass: 'what was made failed its tests',
      fail: `the ${noun} fails its check`,
      undecided: 'the check could not finish',
    }
    return printLines(
      ...problems,
      `Nothing was written, since ${reason[verdict]}. With --force it is exported as not validated.`,
    )
  }
  printLines(
    ...problems,
    ...sizes.slice(0, MOST_SIZES).map((share) => `${formatBytes(share.bytes).padStart(9)}  ${share.name}`),
    `Wrote ${to} (${formatBytes(bytes)}), ${validated ? 'validated' : 'NOT validated'}.`,
  )
}
