import { InvalidArgumentError, type Command } from 'commander'
import { messageOf } from '../../../core/level/input-error.ts'
import { rethrowFor } from '../../../core/level/overflow.ts'
import type { CheckedLevel } from '../../check/reports/checked-level.ts'
import { writeAtomically } from '../../files/write-atomically.ts'
import type { JobRunner } from '../../jobs/job-runner.ts'
import { EXIT, printJson, printLines, reportError, withJobRunner, withProgress } from '../terminal.ts'

interface Options {
  budget?: number
  threads?: number
  json?: boolean
  junit?: string
  html?: string
}

export function register(program: Command): void {
  program
    .command('check')
    .description('play levels every way that they can be played, and list what goes wrong')
    .argument('<levels...>')
    .option(
      '--budget <steps>',
      'the most ticks to simulate for each level',
      wholeNumber(Number.MAX_SAFE_INTEGER),
    )
    .option(
      '--threads <count>',
      'by default, one for each core; the report is the same on any number',
      wholeNumber(256),
    )
    .option('--json', 'print the report or, for several levels, a list of them')
    .option('--junit <file>', 'write the results as JUnit XML')
    .option('--html <file>', 'write one page with the findings and a map of each floor')
    .action(async (files: string[], options: Options) => {
      const levels = await withJobRunner((runner) => checkAll(runner, files, options))
      if (options.json) printResults(levels)
      else if (levels.length > 1) printLines(tally(levels))
      if (options.junit !== undefined)
        await writeAtomically(
          options.junit,
          (await import('../../check/reports/junit.ts')).junitReport(levels),
        )
      if (options.html !== undefined)
        await writeAtomically(options.html, (await import('../../check/reports/html.ts')).htmlReport(levels))
      process.exitCode = statusOf(levels)
    })
}

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (Number.isInteger(value) && value >= 1 && value <= most) return value
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`)
  }
}

/** A level that cannot be read does not keep the others from being checked. */
async function checkAll(runner: JobRunner, files: string[], options: Options): Promise<CheckedLevel[]> {
  // The job's process starts while this one loads the schemas.
  runner.warmUp()
  const { job } = await import('../../jobs/kinds/check.ts')
  const { reportLines } = await import('../../check/reports/text.ts')
  const { loadLevel } = await import('../../project/load-level.ts')
  const { budget, threads } = options
  const levels: CheckedLevel[] = []
  for (const [at, file] of files.entries()) {
    try {
      const { folder, document } = await loadLevel(file)
      const prefix = files.length > 1 ? `[${at + 1}/${files.length}] ${file}: ` : ''
      const checked = await withProgress(options, (show) =>
        runner.run(
          job,
          { folder, document, budget, threads, needsEveryMesh: true },
          { onProgress: (progress) => show({ ...progress, stage: prefix + progress.stage }) },
        ),
      ).catch(rethrowFor(file))
      levels.push({ file, ...checked })
      if (!options.json) printLines(...reportLines(file, checked.report), ...(files.length > 1 ? [''] : []))
    } catch (error) {
      reportError(error)
      levels.push({ file, error: messageOf(error) })
    }
  }
  return levels
}

function printResults(levels: CheckedLevel[]): void {
  const [first] = levels
  if (levels.length > 1)
    printJson(
      levels.map((one) => ({ level: one.file, ...('report' in one ? one.report : { error: one.error }) })),
    )
  else if ('report' in first) printJson(first.report)
}

function outcomeOf(level: CheckedLevel): string {
  return 'report' in level ? level.report.verdict : 'not checked'
}

function tally(levels: CheckedLevel[]): string {
  const outcomes = levels.map(outcomeOf)
  const counts = ['pass', 'fail', 'undecided', 'not checked'].map((outcome) => [
    outcomes.filter((one) => one === outcome).length,
    outcome,
  ])
  return `${levels.length} levels: ${counts.flatMap(([count, outcome]) => (count ? `${count} ${outcome}` : [])).join(', ')}.`
}

function statusOf(levels: CheckedLevel[]): number {
  const outcomes = new Set(levels.map(outcomeOf))
  if (outcomes.has('not checked')) return EXIT.badInput
  return outcomes.has('fail') ? EXIT.fails : outcomes.has('undecided') ? EXIT.undecided : EXIT.fine
}
