import { expect, it } from 'vitest'
import { FILES } from '../../../core/package/manifest.ts'
import { createLoadedCampaign } from '../../../core/play/campaign/campaign.ts'
import { quantise, type Controls } from '../../../core/play/input.ts'
import { inputsOf } from '../../../core/play/replay.ts'
import { bakeLevels } from '../../../core/play/testing/games.ts'
import { box, yard } from '../../../core/play/testing/levels.ts'
import { parsePlaytest } from '../../../core/playtest/parse-playtest.ts'
import { formatPlaytest } from '../../../core/playtest/playtest.ts'
import { Session } from '../session.ts'
import { Playtesting } from './playtesting.ts'
import { memoryStore } from './store.ts'

const key = box('key', [0, 1.65, -1], [0.2, 0.2, 0.2], { type: 'item', item: 'key' })
const exit = box('exit', [0, 1, -3], [1, 2, 1], { type: 'goal' })
const { paths, baked } = await bakeLevels({ a: yard([key, exit]), b: yard([exit]) })

function manifestOf(version: string, levels: readonly string[]) {
  const files = { [FILES.collision]: { sha256: '' }, [FILES.logic]: { sha256: version } }
  return { name: 'Saga', files, levels: levels.map((path) => ({ path, folder: '' })) }
}

/** One load of the page. */
async function openPage(store, saved?, { version = '1', levels = paths } = {}) {
  const session = new Session()
  let level = saved?.level ?? 0
  const game = { logic: baked[level].logic, progress: undefined, snapshot: undefined, latest: undefined }
  const manifest = manifestOf(version, levels)
  const playtesting = new Playtesting({
    manifest,
    store,
    logic: game.logic,
    saved,
    now: () => ({ game, level }),
  })
  async function ask(request) {
    const { frames, progress, snapshot, awaited } = await session.answer(request)
    game.progress = progress ?? game.progress
    frames.forEach((frame, at) => playtesting.hear((game.latest = frame), request.type, request.inputs?.[at]))
    game.snapshot = snapshot
    if (awaited === undefined) return
    game.logic = baked[(level = awaited)].logic
    await load(game.progress)
  }
  const load = (from) => ask({ type: 'load', baked: baked[level], campaign: { paths }, saved: from })
  await load(saved)
  return {
    playtesting,
    game,
    restart: () => ask({ type: 'restart' }),
    hold: (controls: Controls, ticks = 1) =>
      ask({ type: 'step', inputs: Array(ticks).fill(quantise(controls)) }),
    leave() {
      playtesting.keep()
      return JSON.parse(JSON.stringify({ ...game.progress, current: game.snapshot }))
    },
    file: () => parsePlaytest(formatPlaytest(playtesting.playtest()), 'a.playtest.json'),
  }
}

const endingsOf = ({ attempts }) =>
  attempts.map(({ visits }) => visits.map(({ level, ending }) => `${level} ${ending}`))

it('keeps nothing until the player agrees, nor after they stop', async () => {
  const kept = new Map()
  const store = { get: (name) => kept.get(name), set: (name, text) => kept.set(name, text) }
  const page = await openPage(store)
  await page.hold({}, 30)
  page.leave()
  expect([kept.size, page.playtesting.playtest()]).toEqual([0, undefined])
  page.playtesting.start()
  await page.hold({}, 2500)
  const saved = page.leave()
  expect(page.file().attempts).toEqual([{ visits: [expect.objectContaining({ ticks: 2500 })] }])
  page.playtesting.discard()
  expect([...kept.values()].join('')).toBe('')
  expect((await openPage(store, saved)).playtesting.recorder).toBeUndefined()
})

it('records a game through two levels and a reload as one attempt, whose inputs win it', async () => {
  const store = memoryStore()
  const first = await openPage(store)
  first.playtesting.start()
  await first.hold({ command: { type: 'use', object: 'key' } })
  await first.hold({ forward: 1 }, 100)
  await first.hold({ yaw: 10 }, 1500)
  first.playtesting.remark(' Where now? ')
  const second = await openPage(store, first.leave())
  while (!second.game.snapshot.puzzle.won) await second.hold({ forward: 1 })

  const playtest = second.file()
  expect(endingsOf(playtest)).toEqual([['0 left', '1 won']])
  expect(playtest.levels.map(({ path }) => path)).toEqual(paths)
  const [{ visits, replay }] = playtest.attempts
  expect(visits[1]).toMatchObject({
    carried: { inventory: ['key'] },
    remarks: [{ tick: 1500, text: 'Where now?' }],
  })
  const campaign = await createLoadedCampaign(paths, baked)
  for (const input of inputsOf(replay)) campaign.step(input)
  expect(campaign.simulation.snapshot()).toEqual(second.game.snapshot)
})

it('begins another attempt after an update, and after a restart from any level', async () => {
  const store = memoryStore()
  const first = await openPage(store)
  first.playtesting.start()
  await first.hold({}, 5)
  await first.restart()
  await first.hold({ forward: 1 }, 100)
  await first.hold({}, 5)
  const second = await openPage(store, first.leave(), { version: '2' })
  await second.hold({}, 5)
  await second.restart()
  await second.hold({}, 5)
  const playtest = second.file()
  expect(endingsOf(playtest)).toEqual([
    ['0 restarted'],
    ['0 left', '1 interrupted'],
    ['1 restarted'],
    ['0 stopped'],
  ])
  expect(playtest.attempts.map(({ replay }) => replay !== undefined)).toEqual([true, true, false, true])
})

it('does not record in another game of the same name, or mix up two tabs', async () => {
  const store = memoryStore()
  const first = await openPage(store)
  first.playtesting.start()
  await first.hold({}, 5)
  const second = await openPage(store, first.leave())
  expect((await openPage(store, undefined, { levels: ['x', 'y'] })).playtesting.recorder).toBeUndefined()
  await first.hold({ yaw: 5 }, 3000)
  first.leave()
  await second.hold({ yaw: 9 }, 2000)
  second.leave()
  await first.hold({}, 5)
  expect((await openPage(store, first.leave())).file().attempts[0].visits).toEqual(
    first.file().attempts[0].visits,
  )
})

it('keeps what is whole of a recording that the browser had no room for', async () => {
  const { get, set } = memoryStore()
  const store = { get, set: (name, text) => name.startsWith('piece 1 ') || set(name, text) }
  const first = await openPage(store)
  first.playtesting.start()
  await first.hold({}, 3000)
  const second = await openPage(store, first.leave())
  await second.hold({}, 5)
  expect(second.file().attempts.map(({ visits }) => visits[0].ticks)).toEqual([1200, 5])
})
