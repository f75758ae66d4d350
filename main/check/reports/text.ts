import type { Finding, Report } from '../../../core/check/report.ts'
import { whyUnexplored } from '../../../core/check/verdict.ts'
import { lengthOf } from '../../../core/play/replay.ts'
import { TICKS_PER_SECOND } from '../../../core/play/ticks.ts'

/** A report for people. */
export function reportLines(name: string, report: Report): string[] {
  const { verdict, findings, races, assumptions } = report
  const walkthrough = walkthroughLine(report)
  const lines = [
    ...(report.levels ?? []).map((one) => `${one.level}: ${one.verdict}`),
    ...findings.map(findingLine),
    ...[whyUnexplored(report), walkthrough].flatMap((line) => line ?? []),
    ...races.map((race) => `race${whereText(race)}: ${race.text}`),
    exploredLine(report),
    ...assumptions.map((text) => `assumed: ${text}`),
  ]
  return [`${name}: ${verdict}`, ...lines.map((line) => `  ${line}`)]
}

function whereText({ level, position }: Pick<Finding, 'level' | 'position'>): string {
  const place = position.some((value) => value !== 0) ? ` at ${placeText(position)}` : ''
  return level === undefined ? place : ` in ${level}${place}`
}

export function findingLine(finding: Finding): string {
  const { kind, severity, message, accepted } = finding
  const place = whereText(finding)
  return accepted === undefined
    ? `${severity}: ${kind}${place}: ${message}`
    : `accepted: ${kind}${place}: ${message} (${accepted})`
}

export function placeText(position: readonly number[]): string {
  return position.map((value) => Number(value.toFixed(1))).join(', ')
}

export function walkthroughLine({ walkthrough, steps }: Report): string | undefined {
  if (!walkthrough) return undefined
  const seconds = Math.ceil(lengthOf(walkthrough) / TICKS_PER_SECOND)
  return `Won in ${seconds} s${steps.length > 0 ? `: ${steps.map(({ text }) => text).join(', ')}` : ''}.`
}

export function exploredLine({ explored: { area, resolution, states, complete } }: Report): string {
  if (states === 0 && !complete) return 'Nothing was explored.'
  const puzzle = states > 1 ? `, in ${states.toLocaleString('en-GB')} states of the puzzle` : ''
  return `Explored ${Math.round(area).toLocaleString('en-GB')} m² at a resolution of ${resolution} m${puzzle}${complete ? '' : ', and stopped there'}.`
}
