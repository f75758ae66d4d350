import { expect, it } from 'vitest'
import { PlaytestRecorder } from '../../playtest/recorder.ts'
import { ABOUT, enter, playInto, playtestOf, visitsIn, wandering } from '../../playtest/testing/players.ts'
import { createSimulation } from '../../play/simulation.ts'
import { bake, box, play } from '../../play/testing/levels.ts'
import { checkLevels, pathOf } from '../testing/games.ts'
import { gated, lever, open, ROOM } from '../testing/halls.ts'
import { block, check, goalAt, levelOf, spawnAt, thingAt, wallsRound } from '../testing/sites.ts'

/** No search guesses this: the lever does something only for a player who looks up at one angle. */
const secret = (effect) => ({
  'secret.ts': `on.use('lever', () => { if (Math.abs(game.player().facing[1] - 0.9511) < 1e-4) ${effect} })`,
})

async function knowingTheSecret(level, scripts, goOn = () => {}) {
  const player = await play(level, scripts)
  player.walkTo(-1.8, 4)
  player.wait(1)
  player.hold({ pitch: 72, command: { type: 'use', object: 'lever' } })
  player.wait(3)
  goOn(player)
  return playtestOf(player.baked, player.recorder.replay())
}

/** A hall that is won by walking, and far off a cell that only the secret leads to. */
const withCell = (cell) =>
  levelOf([
    ...wallsRound(ROOM, [0, 6]),
    block(ROOM, [-0.3, 0], [0, 6]),
    ...wallsRound(ROOM, [30, 36]),
    ...cell,
    { id: 'cell', position: [0, 0, 31] },
    spawnAt(2, 0, 5),
    goalAt(0, 0, 1),
    lever,
  ])
const TO_CELL = secret("game.teleport('cell')")

it('goes on from a state that only a playtester reached, though they never won', async () => {
  const [level, scripts] = [gated({}, [lever]), secret("game.open('gate')")]
  expect((await check(level, scripts)).verdict).toBe('undecided')
  const result = await check(level, scripts, {
    playtests: visitsIn([await knowingTheSecret(level, scripts)]),
  })
  expect([result.verdict, result.kinds, await result.outcomeOf(result.walkthrough)]).toEqual([
    'pass',
    [],
    'won',
  ])
})

it('finds the trap that a playtester got into', async () => {
  const level = withCell([block(ROOM, [-0.3, 0], [30, 36])])
  expect((await check(level, TO_CELL)).verdict).toBe('pass')
  const { verdict, findings } = await check(level, TO_CELL, {
    playtests: visitsIn([await knowingTheSecret(level, TO_CELL)]),
  })
  expect([verdict, findings[0].kind, findings[0].replay !== null]).toEqual([
    'fail',
    expect.stringMatching(/trap|softlock/),
    true,
  ])
})

it.each([
  ['trap', [block(ROOM, [-0.3, 0], [30, 36])], 'ended'],
  ['leak', [], 'fell'],
])(
  'finds a %s that takes an item which the walkthrough leaves in an earlier level',
  async (_, floor, outcome) => {
    const first = gated({ byHand: true }, [thingAt('key', -2, 1, 3, { type: 'item', item: 'key' })])
    const level = { ...withCell(floor), scripts: ['secret.ts'] }
    const scripts = secret("if (game.has('key')) game.teleport('cell')")
    const [recorded] = visitsIn([await knowingTheSecret(level, TO_CELL, ({ wait }) => wait(3))])
    const visit = { ...recorded.visit, carried: { inventory: ['key'], variables: [] } }
    const report = await checkLevels([first, { level, scripts }], {}, [[], [{ ...recorded, visit }]])
    const [{ replay, level: path }] = report.findings
    expect([report.verdict, path, await report.outcomeOf(replay)]).toEqual(['fail', pathOf(1), outcome])
  },
)

it('tells of the leak that a playtester fell through, with their replay', async () => {
  const level = withCell([])
  const result = await check(level, TO_CELL, {
    playtests: visitsIn([await knowingTheSecret(level, TO_CELL, ({ wait }) => wait(3))]),
  })
  const leak = result.findings.find(({ kind }) => kind === 'leak')
  expect([leak.message, await result.outcomeOf(leak.replay)]).toEqual([
    expect.stringContaining('A playtester'),
    'fell',
  ])
})

it('takes a win that only a playtester found', async () => {
  const [level, scripts] = [gated({}, [lever]), secret('game.win()')]
  const result = await check(level, scripts, {
    playtests: visitsIn([await knowingTheSecret(level, scripts)]),
  })
  expect(await result.outcomeOf(result.walkthrough)).toBe('won')
})

it('takes nothing on the word of a trail, and says nothing of one that has gone astray', async () => {
  const level = withCell([block(ROOM, [-0.3, 0], [30, 36])])
  let loads = 0
  const playtests = visitsIn([await knowingTheSecret(level, TO_CELL)], () => loads++)
  const mended = secret("game.say('No.')")
  const [plain, result] = [await check(level, mended), await check(level, mended, { playtests })]
  expect([loads, result.verdict, result.findings, result.assumptions]).toEqual([
    1,
    'pass',
    plain.findings,
    plain.assumptions,
  ])
})

it('replays none of those who did only what the search did', async () => {
  const key = box('key', [1, 1.2, 3], [0.4, 0.4, 0.4], { type: 'item', item: 'key' })
  const level = gated({}, [lever, key], {
    items: [{ id: 'key' }],
    wires: [{ when: 'on', from: 'lever', do: [open('gate')] }],
  })
  const game = await createSimulation(await bake(level))
  const recorder = new PlaytestRecorder()
  for (let seed = 1; seed <= 4; seed++) {
    game.restart()
    enter(recorder, game)
    playInto(recorder, game, wandering(game, 2000, seed))
  }
  let loads = 0
  const { verdict } = await check(
    level,
    {},
    { playtests: visitsIn([recorder.playtest(ABOUT)], () => loads++) },
  )
  expect([verdict, loads]).toEqual(['pass', 0])
})
