import { describe, expect, it } from 'vitest'
import { IDLE } from '../play/input.ts'
import { Recorder } from '../play/replay.ts'
import { gated, lever, ROOM } from './testing/halls.ts'
import { block, check, levelOf, spawnAt, wallsRound } from './testing/sites.ts'

const counting = (body, gate = {}) =>
  check(gated(gate, [lever], { variables: [{ id: 'pulls', value: 0 }] }), {
    'count.ts': `on.use('lever', () => { variables.pulls += 1; ${body} })`,
  })

describe('a counter', () => {
  it('is followed to a number that the script works out', async () => {
    const { verdict, told } = await counting(
      "if (variables.pulls === [1, 2, 3].length * 4) game.open('gate')",
    )
    expect([verdict, told.length]).toEqual(['pass', 13])
  })

  it('that shuts the way after hundreds of pulls is a soft-lock', async () => {
    expect(
      (await counting("if (variables.pulls >= 15 * 20) game.close('gate')", { open: true })).kinds,
    ).toContain('softlock')
  })

  it('that makes no difference is said to be taken so', async () => {
    const { verdict, assumptions } = await counting("game.say('Pull ' + variables.pulls)", { open: true })
    expect([verdict, assumptions.some((text) => text.includes('"pulls"'))]).toEqual(['pass', true])
  })

  it('that matters only far beyond what is followed leaves the level undecided', async () => {
    expect((await counting("if (variables.pulls > 50000) game.close('gate')", { open: true })).verdict).toBe(
      'undecided',
    )
  })
})

describe('a level with no goal', () => {
  const room = (script) =>
    check(levelOf([...wallsRound(ROOM, [0, 6]), block(ROOM, [-0.3, 0], [0, 6]), spawnAt(2, 0, 5), lever]), {
      'a.ts': script,
    })

  it.each([
    ['wins by another name', "const { win } = game; on.use('lever', () => win())", 'pass', []],
    ['only mentions winning', "on.use('lever', () => game.say('game.win()'))", 'pass', ['no-goal']],
    ['wins in a handler that nothing runs', "on.timer('never', () => game.win())", 'fail', ['unwinnable']],
  ])('whose script %s', async (_, script, verdict, kinds) => {
    expect(await room(script)).toMatchObject({ verdict, kinds })
  })
})

describe('a script that asks where the player looks', () => {
  const level = gated({}, [lever])
  const scripts = {
    'look.ts': "on.use('lever', () => { if (game.player().facing[1] > 0.9) game.open('gate') })",
  }
  const solution = (pitch) => {
    const recorder = new Recorder()
    const walk = (yaw, ticks) => recorder.add({ ...IDLE, yaw, forward: 127 }, ticks)
    walk(9000, 45)
    recorder.add({ ...IDLE, pitch, command: { type: 'use', object: 'lever' } })
    walk(27000, 15)
    walk(0, 160)
    return { solutions: [{ path: 'win.json', replay: recorder.replay() }] }
  }

  it('leaves the level undecided, and asks for a solution', async () => {
    const { verdict, findings } = await check(level, scripts)
    expect([verdict, findings[0].message]).toEqual(['undecided', expect.stringContaining('solution')])
  })

  it('passes with one', async () => {
    expect(await check(level, scripts, solution(8500))).toMatchObject({ verdict: 'pass', kinds: [] })
  })

  it('tells where one that no longer wins is held up', async () => {
    const stale = (await check(level, scripts, solution(0))).findings.find(
      ({ kind }) => kind === 'stale-solution',
    )
    expect([stale.message, stale.position[2]]).toEqual([
      expect.stringContaining('held up'),
      expect.closeTo(0.36, 1),
    ])
  })
})
