import { expect, it } from 'vitest'
import { applyFix } from '../../core/check/apply-fix.ts'
import { Recorder } from '../../core/play/replay.ts'
import { yard } from '../../core/play/testing/levels.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { loadSolutions } from './load-solutions.ts'

const replay = new Recorder().replay()

it('reads the solutions that can count, and says why each of the others cannot', async () => {
  const files = {
    'runs/win.json': `\uFEFF${JSON.stringify(replay)}`,
    'cut.json': '{ "format"',
    'report.json': JSON.stringify({ verdict: 'pass' }),
    'late.json': JSON.stringify({ ...replay, start: { position: [0, 0, 9], yaw: 0 } }),
    'strong.json': JSON.stringify({ ...replay, player: { jumpHeight: 9 } }),
  }
  const level = yard([], { solutions: [...Object.keys(files), 'gone.json'] })
  const { solutions, findings } = await loadSolutions(scratchFolder(files), level)
  expect(solutions).toEqual([{ path: 'runs/win.json', replay }])
  expect(findings.map(({ kind, message }) => `${kind}: ${message}`)).toEqual([
    expect.stringMatching(/^unreadable-file: cut\.json: .*not JSON/),
    expect.stringMatching(/^unreadable-file: report\.json: .*a whole report/),
    expect.stringMatching(/^stale-solution: .*"late\.json" proves nothing/),
    expect.stringMatching(/^stale-solution: .*"strong\.json" proves nothing/),
    expect.stringMatching(/^missing-file: .*"gone\.json" is missing/),
  ])
  expect(findings.flatMap(({ fixes }) => fixes).reduce(applyFix, level).solutions).toEqual(['runs/win.json'])
})
