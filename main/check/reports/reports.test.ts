import { beforeAll, describe, expect, it } from 'vitest'
import { block, check, goalAt, levelOf, spawnAt } from '../../../core/check/testing/sites.ts'
import { plansOf } from '../plans-of.ts'
import type { CheckedLevel } from './checked-level.ts'
import { htmlReport } from './html.ts'
import { junitReport } from './junit.ts'
import { reportLines } from './text.ts'

const ODD = '<script>"&\u0007'
const race = { object: 'gate', position: [1, 0, 2], allowed: 2, needed: 2.7, text: `${ODD} shuts.` }
let levels: CheckedLevel[]

beforeAll(async () => {
  const floors = [block([-3, 3], [-1, 0], [-3, 3], undefined, ODD), block([-3, -1], [3.8, 4], [-3, 3])]
  const level = levelOf([...floors, spawnAt(-2, 4, 0), goalAt(2, 0, 0)])
  const { extras, ...report } = await check(level)
  const named = report.findings.map((finding) => ({ ...finding, message: `${finding.message} ${ODD}` }))
  levels = [
    {
      file: `${ODD}.level.json`,
      report: { ...report, findings: named, races: [race], assumptions: [`No ${ODD} tried.`] },
      extras,
      plans: [await plansOf('.', { level, scripts: {} })],
    },
    { file: 'slow.level.json', report: { ...report, verdict: 'undecided', findings: [] }, extras },
    { file: 'gone.level.json', error: `No ${ODD}` },
  ]
})

describe('the JUnit report', () => {
  it('fails for each error, and errs for a level that was not decided or not read', () => {
    const xml = junitReport(levels)
    const leaks = xml.match(/<failure type="leak"/g)!.length
    expect(xml).toContain(
      `<testsuites name="foothold check" tests="${3 + leaks}" failures="${leaks}" errors="2" skipped="0">`,
    )
  })
})

describe('the HTML report', () => {
  it('has a plan of each storey with the findings on it, and needs no other file', () => {
    const html = htmlReport(levels.slice(0, 1))
    expect(html.match(/(?<=<figcaption>)[^<]+/g)).toEqual([
      'Ground floor, at +4.00 m',
      'Basement 1, at ±0.00 m',
    ])
    expect(html).toMatch(/<g class="names">.*>Leak</)
    expect(html).toMatch(/<g class="ground"><path d="M/)
    expect(html).not.toMatch(/src=|href="[^#]|url\(/)
  })
})

it('tells of races and assumptions, on the page and in the terminal', () => {
  expect(htmlReport(levels)).toMatch(
    /2\.0 s<\/td><td>2\.7 s<\/td><td class="error">-0\.7 s[^]*<li>No .* tried\.<\/li>/,
  )
  expect(reportLines('a', levels[0].report)).toEqual(
    expect.arrayContaining([`  race at 1, 0, 2: ${ODD} shuts.`, `  assumed: No ${ODD} tried.`]),
  )
})

it.each([junitReport, htmlReport])("keeps users' text as text in %o", (write) => {
  expect(write(levels)).toContain('&lt;script&gt;&quot;&amp;\uFFFD')
  expect(write(levels)).not.toContain('<script>')
})
