import { describe, expect, it } from 'vitest'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { parseReplay } from '../../play/parse-replay.ts'
import { runReplay, type Replay } from '../../play/replay.ts'
import { bake } from '../../play/testing/levels.ts'
import { checkBaked } from '../check-baked.ts'
import { block, goalAt, levelOf, spawnAt, wallsRound, type Span } from '../testing/sites.ts'
import { findFragile } from './fragile.ts'

const [X, Z]: Span[] = [
  [-1.5, 1.5],
  [-5, 4],
]
const hall = (objects: LevelObject[], wall = 4) =>
  levelOf([...wallsRound(X, Z, [-3, wall]), spawnAt(0, 0, 3), ...objects], { player: {} })
const floor = block(X, [-0.3, 0], Z)
const ledge = (height: number) => hall([floor, block(X, [0, height], [-5, -1]), goalAt(0, height, -4)])
const walled = (height: number) => hall([floor, goalAt(0, 0, -4)], height)

async function margins(level: Level) {
  const baked = await bake(level)
  const plain = await checkBaked(baked)
  const { findings } = await findFragile([baked], plain, 20, ([other]) => checkBaked(other))
  const run = (replay: Replay) => runReplay(baked, parseReplay(JSON.stringify(replay), 'replay.json'))
  return { verdict: plain.report.verdict, findings, run }
}

describe('at a margin of 20', () => {
  it('a ledge of 0.88 m on the only way is fragile, and the replay stops under it', async () => {
    const { verdict, findings, run } = await margins(ledge(0.88))
    expect(verdict).toBe('pass')
    expect(findings).toMatchObject([{ kind: 'fragile', severity: 'warning' }])
    expect(findings[0].message).toContain(
      'With a jump height of 0.72 m in place of 0.9 m, the player cannot win',
    )
    expect(findings[0].replay!.player).toEqual({ jumpHeight: 0.72 })
    expect(findings[0].position[2]).toBeLessThan(0.5)
    const { outcome, position } = await run(findings[0].replay!)
    expect(outcome).toBe('ended')
    expect(position[2]).toBeCloseTo(-0.7, 1)
  })

  it('an outer wall of 1.05 m is fragile, and only the stronger player leaves by the replay', async () => {
    const { verdict, findings, run } = await margins(walled(1.05))
    expect(verdict).toBe('pass')
    expect(findings.length).toBeGreaterThan(0)
    for (const { message, replay } of findings) {
      expect(message).toContain('With a jump height of 1.08 m in place of 0.9 m, the player can fall out')
      expect(await run(replay!)).toMatchObject({ outcome: 'fell', assisted: true })
      expect((await run({ ...replay!, player: undefined })).outcome).not.toBe('fell')
    }
  })

  it('a ledge of 0.5 m and a wall of 1.6 m are not', async () => {
    expect((await margins(ledge(0.5))).findings).toEqual([])
    expect((await margins(walled(1.6))).findings).toEqual([])
  })

  it('a fault that the plain player has too is not told twice', async () => {
    expect(await margins(walled(0.2))).toMatchObject({ verdict: 'fail', findings: [] })
  })

  it('names the step height for a player who cannot jump', async () => {
    const { findings } = await margins({ ...ledge(0.33), player: { jumpHeight: 0 } })
    expect(findings.map(({ replay }) => replay!.player)).toEqual([{ stepHeight: 0.28 }])
  })
})
