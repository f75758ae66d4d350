import { describe, expect, it } from 'vitest'
import { Recorder } from '../play/replay.ts'
import { error, warning, type Finding, type FindingKind } from './report.ts'
import { block, check, levelOf, spawnAt } from './testing/sites.ts'
import { verdictOf } from './verdict.ts'

const explored = { area: 90, resolution: 0.5, steps: 1000, states: 1, complete: true }
const judge = (findings: Finding[], more = {}) =>
  verdictOf({ findings, explored, walkthrough: null, ...more })
const accepted = (kind: FindingKind) => error({ kind, message: '', accepted: 'Meant' })

describe('the verdict', () => {
  it('passes with warnings and accepted errors, and fails with any other error', () => {
    expect(judge([warning({ kind: 'missing-file', message: '' }), accepted('leak')])).toBe('pass')
    expect(judge([error({ kind: 'leak', message: '' })])).toBe('fail')
  })

  it('is undecided where the search did not settle it', () => {
    expect(judge([warning({ kind: 'undecided', message: '' })])).toBe('undecided')
    expect(judge([], { explored: { ...explored, complete: false } })).toBe('undecided')
  })

  it.each(['bad-spawn', 'unreadable-file', 'missing-file'] as const)(
    'is no pass with %s accepted',
    (kind) => {
      expect(judge([accepted(kind)])).toBe('undecided')
    },
  )

  it('passes with a bad spawn accepted, if the level is won from there', () => {
    expect(judge([accepted('bad-spawn')], { walkthrough: new Recorder().replay() })).toBe('pass')
  })

  it('does not pass a level whose spawn is over nothing, whatever is accepted', async () => {
    const objects = [block([10, 12], [-1, 0], [10, 12]), spawnAt(0, 0, 0)]
    const { findings } = await check(levelOf(objects))
    const all = [...findings, { kind: 'leak', position: findings[0].position }]
    const report = await check(
      levelOf(objects, { accepted: all.map(({ kind, position }) => ({ kind, position, reason: 'Meant' })) }),
    )
    expect(report.verdict).toBe('undecided')
  })
})
