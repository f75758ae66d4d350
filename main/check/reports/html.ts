import type { Checked } from '../../../core/check/check-baked.ts'
import { KIND_TITLES, type Extras, type Finding, type Race, type Report } from '../../../core/check/report.ts'
import { whyUnexplored } from '../../../core/check/verdict.ts'
import type { Plan } from '../../../core/plan/plan.ts'
import type { CheckedLevel, WithPlans } from './checked-level.ts'
import { floorPlans } from './floor-plans.ts'
import { markup, type Markup } from '../../../core/plan/markup.ts'
import { exploredLine, placeText, walkthroughLine } from './text.ts'

const STYLE = markup`
:root { color-scheme: light dark; --ink: #1d232b; --quiet: #59636f; --paper: #fff; --line: #d9dee4;
  --pass: #1a7f4b; --error: #c62f3e; --warning: #8f6200 }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ed; --quiet: #9aa5b1; --paper: #16191e;
  --line: #323a44; --pass: #55c58a; --error: #ff7380; --warning: #e8b84f } }
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
h2 { margin: 2.5rem 0 0.25rem; font-size: 1.15rem; overflow-wrap: anywhere }
h3 { margin: 1.25rem 0 0; font-size: 1rem } h3 + table, ul { margin-top: 0.25rem }
p { margin: 0.25rem 0 } small { color: var(--quiet) } a { color: inherit }
table { width: 100%; margin: 1rem 0; border-collapse: collapse }
th, td { padding: 0.35rem 0.6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
td:not(.message) { white-space: nowrap } .message { width: 100%; overflow-wrap: anywhere }
.pass { color: var(--pass) } .fail, .error { color: var(--error) } .undecided, .warning { color: var(--warning) } .accepted { color: var(--quiet) }
figure { margin: 1rem 0; padding: 0.75rem; border: 1px solid var(--line); border-radius: 6px; color: #2b303a; background: #fff; break-inside: avoid }
figure > svg { display: block; width: 100% } figcaption { font-weight: 600 }
.legend { display: flex; flex-wrap: wrap; gap: 0.1rem 1rem; font-size: 0.8rem } .legend svg { width: 20px; margin-right: 0.35em; vertical-align: middle }
`

/** One page that needs no other file, and runs no script. */
export function htmlReport(levels: CheckedLevel[]): string {
  const rows = levels.map(
    (level, at) =>
      markup`<tr><td>${verdictOf(level)}</td><td class="message"><a href="#level-${at + 1}">${level.file}</a></td><td>${'report' in level && `${level.report.findings.length} found`}</td></tr>`,
  )
  const sections = levels.map(
    (level, at) => markup`<section id="level-${at + 1}"><h2>${level.file}: ${verdictOf(level)}</h2>
${'report' in level ? details(level) : markup`<p>${level.error}</p>`}</section>`,
  )
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Foothold check</title><style>${STYLE}</style></head>
<body><h1>Foothold check</h1>
<p><small>A search at a stated resolution is evidence, not proof.</small></p>
${levels.length > 1 && markup`<table>${rows}</table>`}
${sections}
</body></html>
`.text
}

function verdictOf(level: CheckedLevel): Markup {
  return 'report' in level
    ? markup`<b class="${level.report.verdict}">${level.report.verdict}</b>`
    : markup`<b class="error">not checked</b>`
}

function details({ report, extras, levelExtras, plans }: Checked & WithPlans): Markup {
  const { findings, races, assumptions, levels } = report
  const summary = [whyUnexplored(report), exploredLine(report), walkthroughLine(report)]
  const parts = (levels ?? []).map(({ level, verdict }, at) => {
    const own = {
      findings: findings.filter((one) => one.level === level),
      races: races.filter((one) => one.level === level),
    }
    return markup`<h3>${level}: <b class="${verdict}">${verdict}</b></h3>\n${levelDetails(own, levelExtras?.[at] ?? extras, plans?.[at])}`
  })
  return markup`${summary.flatMap((line) => (line ? markup`<p>${line}</p>` : []))}
${levels ? parts : levelDetails(report, extras, plans?.[0])}
${assumptions.length > 0 && markup`<h3>What the check assumed</h3><ul>${assumptions.map((text) => markup`<li>${text}</li>`)}</ul>`}`
}

function levelDetails(
  { findings, races }: Pick<Report, 'findings' | 'races'>,
  extras: Extras,
  plans: Plan[] = [],
): Markup {
  return markup`${findings.length > 0 && markup`<table><tr><th>No.</th><th>Problem</th><th>What happens</th><th>Where</th></tr>${findings.map(row)}</table>`}
${races.length > 0 && markup`<h3>Races</h3><table><tr><th>Race</th><th>Allowed</th><th>Needed</th><th>Margin</th><th>Where</th></tr>${races.map(raceRow)}</table>`}
${floorPlans(plans, extras.coverage, findings)}`
}

function raceRow({ text, allowed, needed, position }: Race): Markup {
  const [given, taken, spare] = [allowed, needed, allowed - needed].map((time) => `${time.toFixed(1)} s`)
  return markup`<tr><td class="message">${text}</td><td>${given}</td><td>${taken}</td><td class="${needed > allowed ? 'error' : 'pass'}">${spare}</td><td>${placeText(position)}</td></tr>\n`
}

function row({ kind, severity, message, position, accepted }: Finding, at: number): Markup {
  const standing = accepted === undefined ? severity : 'accepted'
  const reason = accepted !== undefined && markup`<br><small>Accepted: ${accepted}</small>`
  return markup`<tr><td>${at + 1}</td><td><b class="${standing}">${KIND_TITLES[kind]}</b> <small>${standing}</small></td><td class="message">${message}${reason}</td><td>${placeText(position)}</td></tr>\n`
}
