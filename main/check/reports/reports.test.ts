import { beforeAll, describe, expect, it } from 'vitest'
import { block, check, goalAt, levelOf, spawnAt } from '../../../core/check/testing/sites.ts'
import type { CheckedLevel } from './checked-level.ts'
import { htmlReport } from './html.ts'
import { junitReport } from './junit.ts'
import { reportLines } from './text.ts'

const ODD = '<script>"&\u0007'
const race = { object: 'gate', position: [1, 0, 2], allowed: 2, needed: 2.7, text: `${ODD} shuts.` }
let levels: CheckedLevel[]

beforeAll(async () => {
  const floors = [block([-3, 3], [-1, 0], [-3, 3], undefined, ODD), block([-3, -1], [3.8, 4], [-3, 3])]
  const { extras, ...report } = await check(levelOf([...floors, spawnAt(-2, 4, 0), goalAt(2, 0, 0)]))
  const named = report.findings.map((finding) => ({ ...finding, message: `${finding.message} ${ODD}` }))
  levels = [
    {
      file: `${ODD}.level.json`,
      report: { ...report, findings: named, races: [race], assumptions: [`No ${ODD} tried.`] },
      extras,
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
  it('has a map of each floor with the findings on it, and needs no other file', () => {
    const html = htmlReport(levels.slice(0, 1))
    expect(html.match(/<figcaption>Floor at \S+ m/g)).toEqual([
      '<figcaption>Floor at 4.0 m',
      '<figcaption>Floor at 0.0 m',
    ])
    expect(html).toContain('class="pin error"')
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
