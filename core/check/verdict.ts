import { failsLevel, type Finding, type FindingKind, type Report, type Verdict } from './report.ts'

type Grounds = Pick<Report, 'findings' | 'explored' | 'walkthrough'>

/** As errors, these mean that a mesh or a script was left out of what was searched. */
const LEFT_OUT: ReadonlySet<FindingKind> = new Set(['missing-file', 'unreadable-file'])

/** The verdict, for the command and the editor alike. `findings` must have their `accepted` marks. */
export function verdictOf(report: Grounds): Verdict {
  if (report.findings.some(failsLevel)) return 'fail'
  const isSettled = report.explored.complete && !report.findings.some(({ kind }) => kind === 'undecided')
  return isSettled && !unexploredBecauseOf(report) ? 'pass' : 'undecided'
}

/** Says why a level is undecided although its errors have been accepted. */
export function whyUnexplored(report: Grounds): string | undefined {
  const cause = report.findings.some(failsLevel) ? undefined : unexploredBecauseOf(report)
  if (!cause) return undefined
  return cause.kind === 'bad-spawn'
    ? 'Nothing shows that the player gets away from the bad spawn, so accepting it cannot pass the level.'
    : 'The level was explored without one of its files, so accepting that cannot pass it.'
}

/** The finding that kept the real level from being explored. Accepting it cannot make up for that. */
function unexploredBecauseOf({ findings, walkthrough }: Grounds): Finding | undefined {
  return findings.find(
    ({ kind, severity }) =>
      // Only a win shows that the player gets away from a bad spawn.
      severity === 'error' && (LEFT_OUT.has(kind) || (kind === 'bad-spawn' && !walkthrough)),
  )
}
