import { resolve } from 'node:path'
import { InvalidArgumentError, type Command } from 'commander'
import { messageOf } from '../../../core/level/input-error.ts'
import { rethrowFor } from '../../../core/level/overflow.ts'
import type { CheckedLevel } from '../../check/reports/checked-level.ts'
import type { JobRunner } from '../../jobs/job-runner.ts'
import { job } from '../../jobs/kinds/check-file.ts'
import { EXIT, printJson, printLines, reportError, withJobRunner, withProgress } from '../terminal.ts'

interface Options {
  budget?: number
  threads?: number
  margin?: number
  watch?: boolean
  json?: boolean
  junit?: string
  html?: string
}

export function register(program: Command): void {
  program
    .command('check')
    .description('play levels or games every way that they can be played, and list what goes wrong')
    .argument('<levels...>', 'level files, or game files')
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
    .option(
      '--margin <percent>',
      'also check players this much weaker and stronger, and warn where it matters',
      percentage,
    )
    .option('--watch', 'check again after each change to the level or its files')
    .option('--json', 'print the report or, for several levels, a list of them')
    .option('--junit <file>', 'write the results as JUnit XML')
    .option('--html <file>', 'write one page with the findings and a plan of each storey')
    .action(async (files: string[], options: Options, command: Command) => {
      if (options.watch && files.length > 1) command.error('error: --watch takes one level or game')
      const work = options.watch ? keepChecking : checkAll
      await withJobRunner((runner) => work(runner, files, options), { onThreads: true })
    })
}

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (Number.isInteger(value) && value >= 1 && value <= most) return value
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`)
  }
}

function percentage(text: string): number {
  const value = Number(text.replace(/%$/, ''))
  if (value > 0 && value < 100) return value
  throw new InvalidArgumentError('It must be a percentage above 0 and below 100.')
}

/** A level that cannot be read does not keep the others from being checked. */
async function checkAll(runner: JobRunner, files: string[], options: Options): Promise<void> {
  const levels: CheckedLevel[] = []
  for (const [at, file] of files.entries()) {
    const prefix = files.length > 1 ? `[${at + 1}/${files.length}] ${file}: ` : ''
    const level = await checkOne(runner, file, options, { prefix })
    levels.push(level)
    if (!options.json) await printReport(level, files.length > 1 ? [''] : [])
  }
  if (options.json) printResults(levels)
  else if (levels.length > 1) printLines(tally(levels))
  await writeReports(levels, options)
  process.exitCode = statusOf(levels)
}

/** Goes on until it is interrupted. A level that cannot be read is told of, and waited for. */
async function keepChecking(runner: JobRunner, [file]: string[], options: Options): Promise<void> {
  const { WatchedFiles } = await import('../../check/watched-files.ts')
  const watched = new WatchedFiles()
  await watched.follow([resolve(file)])
  for (;;) {
    const started = Date.now()
    let following = Promise.resolve()
    const level = await checkOne(runner, file, options, {
      onRead: (files) => void (following = watched.follow([resolve(file), ...files], started)),
    })
    await following
    await writeReports([level], options).catch(reportError)
    if (options.json) console.log(JSON.stringify('report' in level ? level.report : { error: level.error }))
    else await printReport(level)
    if (!options.json)
      console.error(
        `Took ${((Date.now() - started) / 1000).toFixed(1)} s. Watching for changes; Ctrl+C ends.\n`,
      )
    await watched.nextChange()
  }
}

async function checkOne(
  runner: JobRunner,
  file: string,
  { budget, threads, margin, watch, json, html }: Options,
  { prefix = '', onRead }: { prefix?: string; onRead?: (files: string[]) => void },
): Promise<CheckedLevel> {
  const task = {
    file,
    budget,
    threads,
    margin,
    withPlans: html !== undefined,
    warmAs: watch ? file : undefined,
  }
  try {
    const checked = await withProgress({ json }, (show) =>
      runner.run(job, task, {
        onProgress: (progress) => show({ ...progress, stage: prefix + progress.stage }),
        onPartial: (news) => void (news.type === 'read' && onRead?.(news.files)),
      }),
    ).catch(rethrowFor(file))
    return { file, ...checked }
  } catch (error) {
    reportError(error)
    return { file, error: messageOf(error) }
  }
}

/** Its words need the simulation's code, which would hold up the start of the check. */
async function printReport(level: CheckedLevel, after: string[] = []): Promise<void> {
  const { reportLines } = await import('../../check/reports/text.ts')
  if ('report' in level) printLines(...reportLines(level.file, level.report), ...after)
}

async function writeReports(levels: CheckedLevel[], { junit, html }: Options): Promise<void> {
  if (junit === undefined && html === undefined) return
  const { writeAtomically } = await import('../../files/write-atomically.ts')
  if (junit !== undefined)
    await writeAtomically(junit, (await import('../../check/reports/junit.ts')).junitReport(levels))
  if (html !== undefined)
    await writeAtomically(html, (await import('../../check/reports/html.ts')).htmlReport(levels))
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
  const hasGame = levels.some((one) => 'report' in one && one.report.levels)
  return `${levels.length} ${hasGame ? 'files' : 'levels'}: ${counts.flatMap(([count, outcome]) => (count ? `${count} ${outcome}` : [])).join(', ')}.`
}

function statusOf(levels: CheckedLevel[]): number {
  const outcomes = new Set(levels.map(outcomeOf))
  if (outcomes.has('not checked')) return EXIT.badInput
  return outcomes.has('fail') ? EXIT.fails : outcomes.has('undecided') ? EXIT.undecided : EXIT.fine
}
