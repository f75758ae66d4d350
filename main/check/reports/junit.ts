import { failsLevel, type Finding, type Report } from '../../../core/check/report.ts'
import { whyUnexplored } from '../../../core/check/verdict.ts'
import type { CheckedLevel } from './checked-level.ts'
import { markup, type Markup } from '../../../core/plan/markup.ts'
import { findingLine, placeText, reportLines } from './text.ts'

interface TestCase {
  name: string
  /** Absent if it passed. */
  fault?: { tag: 'failure' | 'error' | 'skipped'; type: string; message: string }
  output: string
}

/** A suite for each level, with a case for its verdict and one for each finding. Only errors are failures. */
export function junitReport(levels: CheckedLevel[]): string {
  const suites = levels.map((level) => ({
    file: level.file,
    cases: 'report' in level ? casesOf(level.file, level.report) : [unread(level.error)],
  }))
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="foothold check" ${counts(suites.flatMap(({ cases }) => cases))}>
${suites.map(({ file, cases }) => markup`  <testsuite name="${file}" ${counts(cases)}>\n${cases.map((one) => element(file, one))}  </testsuite>\n`)}</testsuites>
`.text
}

function unread(message: string): TestCase {
  return { name: 'is checked', fault: { tag: 'error', type: 'bad-input', message }, output: message }
}

function casesOf(file: string, report: Report): TestCase[] {
  const message =
    report.findings.find(({ kind }) => kind === 'undecided')?.message ??
    whyUnexplored(report) ??
    'The search did not finish.'
  const fault =
    report.verdict === 'undecided' ? { tag: 'error' as const, type: 'undecided', message } : undefined
  return [
    { name: 'is checked', fault, output: reportLines(file, report).join('\n') },
    ...report.findings.map(caseOf),
  ]
}

function caseOf(finding: Finding): TestCase {
  const { kind, message, position, accepted, level } = finding
  const skipped =
    accepted === undefined ? undefined : { tag: 'skipped' as const, type: kind, message: accepted }
  const fault = failsLevel(finding) ? { tag: 'failure' as const, type: kind, message } : skipped
  const name = `${kind}${level === undefined ? '' : ` in ${level}`} at ${placeText(position)}`
  return { name, fault, output: findingLine(finding) }
}

function counts(cases: TestCase[]): Markup {
  const count = (tag: string): number => cases.filter(({ fault }) => fault?.tag === tag).length
  return markup`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`
}

function element(file: string, { name, fault, output }: TestCase): Markup {
  const type = fault?.tag !== 'skipped' && markup` type="${fault?.type}"`
  const problem = fault && markup`<${fault.tag}${type} message="${fault.message}"/>`
  return markup`    <testcase classname="${file}" name="${name}">${problem}<system-out>${output}</system-out></testcase>\n`
}
