import { resolve } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { rethrowFor } from '../../../core/level/overflow.ts'
import { formatBytes } from '../../../core/package/format-bytes.ts'
import { findingLine } from '../../check/reports/text.ts'
import type { ExportResult, ExportTask } from '../../export/export-level.ts'
import { job } from '../../jobs/kinds/export.ts'
import { EXIT, printJson, printLines, printWarnings, withJobRunner, withProgress } from '../terminal.ts'

const MOST_SIZES = 12

interface Options extends Pick<ExportTask, 'force' | 'meshopt' | 'lights' | 'project' | 'budget'> {
  output?: string
  web?: string
  glb?: boolean
  json?: boolean
}

export function register(program: Command): void {
  program
    .command('export')
    .description('check a level, then write it as a package, a GLB or a web site')
    .argument('<level>')
    .option('-o, --output <file>', 'the package to write, such as vault.foothold')
    .option('--glb', 'write level.glb alone, as an output that ends in .glb also does')
    .addOption(
      new Option('--web <folder>', 'write a static site that plays the level').conflicts(['output', 'glb']),
    )
    .option('--meshopt', 'compress the geometry with EXT_meshopt_compression')
    .addOption(
      new Option(
        '--lights <units>',
        'for a GLB: candela, as glTF has them, or scaled to look right in Godot',
      ).choices(['candela', 'godot']),
    )
    .option('--no-project', 'leave out the source files that let the editor open the package')
    .option('--budget <steps>', 'the most steps that the check may take', wholeNumber)
    .option('--force', 'export a level that fails or is undecided, marked as not validated')
    .option(
      '--json',
      'print { written, validated, verdict, failed, findings, errors, warnings, bytes, sizes }',
    )
    .action(async (file: string, { output, web, glb, json, ...choices }: Options, command: Command) => {
      const to = web ?? output
      if (!to) return command.error('error: say where to export to, with -o <file> or --web <folder>')
      const { loadLevel } = await import('../../project/load-level.ts')
      const { folder, document } = await loadLevel(file)
      const form = web ? 'web' : glb || /\.glb$/i.test(to) ? 'glb' : 'package'
      if (choices.lights === 'godot' && form !== 'glb')
        command.error('error: --lights godot is only for a GLB')
      const result = await withJobRunner((runner) =>
        withProgress({ json }, (onProgress) =>
          runner.run(job, { ...choices, folder, document, form, to: resolve(to) }, { onProgress }),
        ),
      ).catch(rethrowFor(file))
      if (json) printJson(result)
      else tell(result, to)
      if (!result.written) process.exitCode = result.verdict === 'undecided' ? EXIT.undecided : EXIT.fails
    })
}

function wholeNumber(text: string): number {
  if (Number.isSafeInteger(Number(text)) && Number(text) > 0) return Number(text)
  throw new InvalidArgumentError('It must be a whole number above 0.')
}

function tell(
  { written, validated, verdict, findings, errors, warnings, bytes, sizes }: ExportResult,
  to: string,
): void {
  printWarnings(warnings)
  const problems = [...findings.map(findingLine), ...errors.map((message) => `error: ${message}`)]
  if (!written) {
    const reason = {
      pass: 'what was made failed its tests',
      fail: 'the level fails its check',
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
