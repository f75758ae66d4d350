import { describe, expect, it } from 'vitest'
import { IDLE } from '../play/input.ts'
import { inputsOf, lengthOf } from '../play/replay.ts'
import { createSimulation } from '../play/simulation.ts'
import { bake, box, play, yard } from '../play/testing/levels.ts'
import { ticksPlayedAlike } from './follow.ts'
import { placesOf } from './known-level.ts'
import { groupMarks } from './marks.ts'
import { observe } from './observe.ts'
import { Overview } from './overview.ts'
import { parsePlaytest } from './parse-playtest.ts'
import { formatPlaytest, inputsOfVisit, LIMITS } from './playtest.ts'
import { PlaytestRecorder } from './recorder.ts'
import { timeSteps } from './step-times.ts'
import { ABOUT, enter, playInto, playtestOf, wandering } from './testing/players.ts'
import { Trail } from './trail.ts'

const OBJECTS = [
  box('door', [-2, 1, -1], [1, 2, 0.1], { type: 'door', needs: 'key', consumes: true }),
  box('key', [1, 1.2, 0], [0.2, 0.2, 0.2], { type: 'item', item: 'key' }),
  box('exit', [0, 1, -8], [2, 2, 1], { type: 'goal' }),
]
const LEVEL = yard(OBJECTS, { items: [{ id: 'key' }] })

/** Tries the door, stands about for a minute, takes the key, opens the door, falls off the edge and wins. */
async function playedThrough() {
  const player = await play(LEVEL)
  player.walkTo(-1, 0)
  player.use('door')
  player.wait(60)
  player.walkTo(0, 0)
  player.use('key')
  player.walkTo(-1, 0)
  player.use('door')
  player.walkTo(-30, 3)
  player.walkTo(0, -8)
  return { ...player, playtest: await playtestOf(player.baked, player.recorder.replay()) }
}
const { playtest, baked, game } = await playedThrough()
const [attempt] = playtest.attempts
const [visit] = attempt.visits
const summaryOf = (one = visit, overview = new Overview([0, 0, 0])) =>
  overview.add({ file: 'a', date: ABOUT.date }, [{ attempt: 0, number: 0, hasInputs: true, visit: one }])

describe('a recording', () => {
  it('has the steps by id, and an ordinary replay that ends as the play did', async () => {
    expect(visit.events.map(({ type, object, item }) => [type, object ?? item].join(' ').trim())).toEqual([
      'tried door',
      'used key',
      'gained key',
      'used door',
      'lost key',
      'on door',
      'fell',
      'entered exit',
    ])
    expect(visit.ending).toBe('won')
    expect(visit.endsAt[2]).toBeCloseTo(game.walker.position.z, 1)
    expect(ticksPlayedAlike(await createSimulation(baked), attempt.replay, visit)).toBe(visit.ticks)
  })

  it('keeps to the true path within a centimetre, however long', async () => {
    const [game, recorder] = [await createSimulation(await bake(yard())), new PlaytestRecorder()]
    enter(recorder, game)
    playInto(recorder, game, wandering(game, 3000, 7))
    playInto(recorder, game, Array(12 - (game.tick % 12)).fill(IDLE))
    const trail = new Trail(recorder.playtest(ABOUT).attempts[0].visits[0])
    const { x, y, z } = game.walker.position
    expect(trail.feetAt(trail.length - 1)).toEqual([x, y, z].map((value) => expect.closeTo(value, 1.99)))
  })

  it('goes on through a reload as if there had been none', async () => {
    const game = await createSimulation(baked)
    const inputs = [...inputsOf(attempt.replay)]
    const before = new PlaytestRecorder()
    enter(before, game)
    playInto(before, game, inputs.slice(0, 3701))
    const after = new PlaytestRecorder(JSON.parse(JSON.stringify(before.pieces)))
    after.resume(observe(game, []))
    playInto(after, game, inputs.slice(3701))
    const [again] = after.playtest(ABOUT).attempts
    expect(again.visits).toEqual([visit])
    expect([...inputsOf(again.replay)]).toEqual(inputs)
  })

  it('begins an attempt at each restart and each saved game, and a visit in each level', async () => {
    const [game, recorder] = [await createSimulation(baked), new PlaytestRecorder()]
    for (const [yaw, entrance] of ['start', 'passage', 'start', 'save', 'save'].entries()) {
      enter(recorder, game, entrance)
      playInto(recorder, game, Array(yaw < 4 ? 25 : 0).fill({ ...IDLE, yaw }))
    }
    const { attempts } = parsePlaytest(formatPlaytest(recorder.playtest(ABOUT)), 'a')
    expect(
      attempts.map(({ visits, replay }) => [visits.map(({ ending }) => ending), replay && lengthOf(replay)]),
    ).toEqual([
      [['left', 'restarted'], 50],
      [['interrupted'], 25],
      [['stopped'], undefined],
    ])
    expect(inputsOfVisit(attempts[0], 1).inputs).toEqual([[25, 0, 0, 1, 0, 0]])
  })

  it.each([
    ['a wall is put in its way', [...OBJECTS, box('wall', [-6, 1, 0], [0.2, 2, 9])]],
    ['the key is gone', OBJECTS.filter(({ id }) => id !== 'key')],
    ['the goal is gone', OBJECTS.slice(0, 2)],
  ])('no longer plays the same once %s', async (_, objects) => {
    const changed = await createSimulation(await bake(yard(objects, { items: LEVEL.items })))
    const alike = ticksPlayedAlike(changed, attempt.replay, visit)
    expect([alike > 3600, alike < visit.ticks]).toEqual([true, true])
  })
})

describe('the overview', () => {
  it('marks a fall where the player last stood, and a stall where they waited', () => {
    expect(summaryOf().marks).toMatchObject([
      {
        kind: 'stalled',
        at: [expect.closeTo(-1, 0), expect.closeTo(0, 1), 0],
        text: expect.stringContaining('0:5'),
      },
      { kind: 'fell', at: [expect.closeTo(-20, 0), expect.closeTo(0, 0), expect.closeTo(2, 0)] },
    ])
    expect(summaryOf({ ...visit, ending: 'stopped' }).marks.at(-1)).toMatchObject({
      kind: 'gave-up',
      at: visit.endsAt,
    })
    const [one, other] = summaryOf().marks
    expect(
      groupMarks([one, other, { ...other, at: [-21, 0, 3] }, { ...one, kind: 'fell' }]).map(
        ({ length }) => length,
      ),
    ).toEqual([2, 1, 1])
  })

  it('has the minute of waiting in one square, and draws no line for being put back', () => {
    const overview = new Overview([0, 0, 0])
    const { lines } = summaryOf(visit, overview)
    expect(Math.max(...overview.heat.toArray().filter((_, at) => at % 4 === 3))).toBeCloseTo(60, 0)
    const rises = Array.from(
      { length: lines.length / 6 },
      (_, line) => lines[6 * line + 4] - lines[6 * line + 1],
    )
    expect([rises.length < 30, Math.max(...rises) < 0.1]).toEqual([true, true])
  })

  it('times a step from when it worked, and not from when it was first tried', async () => {
    const solver = await play(LEVEL)
    for (const object of ['key', 'door']) solver.use(object)
    solver.wait(1)
    const steps = ['key', 'door', 'door', 'exit'].map((object, tick) => ({
      text: object,
      object,
      tick,
      position: [0, 0, 0],
    }))
    const times = timeSteps(
      { replay: solver.recorder.replay(), steps },
      [summaryOf(), { times: [] }],
      (id) => id === 'exit',
    )
    const [key, door] = visit.events.filter(({ type }) => type === 'used').map(({ tick }) => tick)
    expect(times.map(({ step, ticks }) => [step.text, ticks])).toEqual([
      ['key', [key]],
      ['door', [door]],
      ['exit', [visit.ticks]],
    ])
  })
})

it('knows a level again after changes, and does not take another for it', () => {
  const ids = [...'abcdefghij']
  const isKnown = (played, name, objects, path?) =>
    placesOf({ name, path, others: ['crypt.level.json'], objects: new Set(objects) }, [
      { name: 'Vault', ...played },
    ]).length > 0
  expect([
    isKnown({ objects: ids }, 'Vault', 'abcxyz'),
    isKnown({ objects: ids }, 'Renamed', 'abcdefghixyz'),
    isKnown({ objects: ids, path: 'vault.level.json' }, 'Renamed', 'abc', 'vault.level.json'),
    isKnown({ objects: ids }, 'Vault', 'axyz'),
    isKnown({ objects: ['a', 'b'] }, 'Crypt', 'ab'),
    isKnown({ objects: ids, path: 'crypt.level.json' }, 'Vault', ids, 'vault.level.json'),
  ]).toEqual([true, true, true, false, false, false])
})

describe('reading', () => {
  const text = formatPlaytest(playtest)
  const withVisit = (change) =>
    JSON.stringify({ ...playtest, attempts: [{ visits: [{ ...visit, ...change }] }] })
  const withReplay = (change) =>
    JSON.stringify({ ...playtest, attempts: [{ ...attempt, replay: { ...attempt.replay, ...change } }] })

  it('takes a file as editors and mail programs leave it', () => {
    const tidy = JSON.stringify(playtest, null, 2).replaceAll('\n', '\r\n')
    const wide = new Uint8Array(Uint16Array.from(`\uFEFF${text}`, (sign) => sign.charCodeAt(0)).buffer)
    for (const content of [text, `\uFEFF${tidy}`, `// From Sunday\n${text}`, wide])
      expect(parsePlaytest(content, 'a')).toEqual(playtest)
  })

  it.each([
    ['', /empty/],
    ['PK\x03\x04', /not a playtest/],
    [JSON.stringify(attempt.replay), /a replay, not a playtest/],
    [text.slice(0, -200), /is cut short/],
    [text.replace('"version":1', '"version":?'), /damaged at line 1, column 41/],
    [text.replace('"version":1', '"version":2'), /version 2.*Update Foothold/],
    [text.replace(ABOUT.date, 'Sunday'), /date must be a date/],
    [withVisit({ level: 3 }), /visits\[0\]\.level is not in "levels"/],
    [withVisit({ ticks: 1e9 }), /at most 12 hours/],
    [withVisit({ trail: visit.trail.slice(6) }), /trail has \d+ numbers/],
    [withVisit({ trail: visit.trail.with(6, 2e9) }), /trail\[6\] is out of range/],
    [withVisit({ events: visit.events.toReversed() }), /events\[1\]\.tick must be in order/],
    [withVisit({ remarks: [{ tick: 0, at: [0, 0], text: 'a' }] }), /remarks\[0\]\.at must be three numbers/],
    [withVisit({ remarks: Array(LIMITS.remarks + 1).fill(0) }), /at most 500 remarks/],
    [withReplay({ inputs: [[1, 999, 0, 0, 0, 0]] }), /replay is wrong: inputs\[0\]: forward/],
    [withReplay({ start: { position: [0, 0, 0], yaw: 0 } }), /replay must start at the spawn/],
  ])('refuses bad file %#, by name and with the cause', (content, cause) => {
    expect(() => parsePlaytest(content, 'sunday.json')).toThrow(/^sunday\.json:/)
    expect(() => parsePlaytest(content, 'sunday.json')).toThrow(cause)
  })
})
