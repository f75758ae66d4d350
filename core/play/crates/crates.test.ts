import { describe, expect, it } from 'vitest'
import { centreOf } from '../../geometry/bounds.ts'
import { transformPoint } from '../../geometry/transform.ts'
import { atan2Degrees } from '../../geometry/trig.ts'
import { fromTriple, toTriple } from '../../geometry/vec3.ts'
import { motionOf } from '../arrangement.ts'
import { carryOver } from '../carry-over.ts'
import { yawTowards } from '../input.ts'
import { parseReplay } from '../parse-replay.ts'
import { inputsOf, runReplay } from '../replay.ts'
import { createSimulation } from '../simulation.ts'
import { box, play, yard } from '../testing/levels.ts'

const crate = (id: string, x: number, z: number, y = 0, more = {}) =>
  box(id, [x, y + 0.4, z], [0.8, 0.8, 0.8], { type: 'crate' }, more)
const A = crate('a', 1.2, 0)
const plate = (fields = {}, size = [1.2, 0.06, 1.2], y = 0.03) =>
  box('plate', [0, y, -1.3], size, { type: 'plate', ...fields })
const LEVER = box('lever', [-1, 1.5, 0], [0.2, 0.2, 0.2], { type: 'switch' })
const lever = (...actions) => ({ wires: [{ from: 'lever', when: 'use', do: actions }] })
const near = (...point: number[]) => point.map((value) => expect.closeTo(value, 2))

async function porter(objects, more = {}, scripts?) {
  const played = await play(yard(objects, more), scripts)
  const { game, hold } = played
  const facing = ([x, y, z]) => {
    const [dx, dy, dz] = [x - game.eye.x, y - game.eye.y, z - game.eye.z]
    return { yaw: yawTowards(dx, dz), pitch: atan2Degrees(dy, Math.hypot(dx, dz)) }
  }
  return {
    ...played,
    /** The middle of its base. */
    where(id = 'a') {
      const thing = game.puzzle.find(id)
      const [x, y, z] = toTriple(
        transformPoint(motionOf(game.logic, game.state, thing), fromTriple(centreOf(thing.bounds))),
      )
      return [x, y - 0.4, z]
    },
    inHand: () => game.carried()?.crate.id,
    ghost: (...point) => (hold(facing(point)), game.carried().landing),
    putAt: (...point) => hold({ ...facing(point), command: { type: 'set-down' } }),
  }
}

describe('picking a crate up', () => {
  it('takes one at a time, out of the way, and tells scripts', async () => {
    const script = "on.pickUp('a', () => game.say(game.carried()))"
    const { use, inHand, seen, walkTo, game } = await porter([A, crate('b', -1.2, 0)], {}, { 'a.ts': script })
    use('a')
    use('b')
    walkTo(3, 0)
    expect([inHand(), seen('say')[0].text, game.walker.position.x]).toEqual(['a', 'a', expect.closeTo(3, 1)])
  })

  it('needs the feet on the ground, and nothing on the crate', async () => {
    const { use, hold, wait, walkTo, inHand, seen, game } = await porter([
      A,
      crate('b', -1.2, 0),
      crate('c', -1.2, 0, 0.8),
    ])
    use('b')
    expect([inHand(), seen('notice')[0].text]).toEqual([undefined, 'Another crate is on it.'])
    hold({ jump: true })
    use('a')
    expect(inHand()).toBeUndefined()
    walkTo(1.2, 0)
    wait(0.6)
    hold({ pitch: -90, command: { type: 'use', object: 'a' } })
    expect([inHand(), game.target(), game.walker.position.y]).toEqual([
      undefined,
      undefined,
      expect.closeTo(0.805),
    ])
  })

  it('keeps the player off ladders, but not from jumping', async () => {
    const wall = [
      box('wall', [0, 2, -2], [4, 4, 1]),
      box('ladder', [0, 2, -1.3], [1, 4, 0.4], { type: 'ladder' }),
    ]
    const { use, hold, game } = await porter([A, ...wall])
    use('a')
    hold({ forward: 1 }, 60)
    expect(game.walker.grounded).toBe(true)
    hold({ forward: 1, jump: true }, 18)
    expect(game.walker.position.y).toBeCloseTo(0.905)
  })
})

describe('setting a crate down', () => {
  it('puts it where its ghost was, and sweeps nobody along', async () => {
    const { use, ghost, putAt, where, game } = await porter([A])
    use('a')
    const landing = ghost(-1, 0, 0)
    putAt(-1, 0, 0)
    expect([landing, where()]).toEqual([{ position: near(-1, 0, 0), yaw: 90 }, near(-1, 0, 0)])
    expect(toTriple(game.walker.position)).toEqual([0, expect.closeTo(0.005, 6), 0])
  })

  it('keeps it on this side of a thin wall, and from under the player', async () => {
    const { use, ghost } = await porter([A, box('wall', [0, 2, -1.5], [9, 4, 0.001])])
    use('a')
    expect(ghost(0, 1, -3)).toEqual({ position: near(0, 0, -1.09), yaw: 0 })
    expect(ghost(0, 0, -0.001)).toEqual({ position: near(0, 0, -0.72), yaw: 0 })
  })

  it.each([
    ['no-room', [box('wall', [0, 2, -0.8], [9, 4, 0.001])], [0, 0, -0.5]],
    [
      'uneven',
      [{ id: 'ramp', position: [0, 0.25, -2.4], shape: { type: 'ramp', size: [9, 0.5, 4] } }],
      [0, 0.1, -1.3],
    ],
    ['too-high', [crate('b', 0, -0.9), crate('c', 0, -0.9, 0.8), crate('d', 0, -0.9, 1.6)], [0, 2, -0.5]],
  ])('is refused as %s', async (refusal, objects, point) => {
    const { use, ghost, putAt, inHand, seen } = await porter([A, ...objects])
    use('a')
    expect(ghost(...point).refusal).toBe(refusal)
    putAt(...point)
    expect([inHand(), seen('notice').length]).toEqual(['a', 1])
  })

  it('is refused in the air, over the void, and where it could not be taken back', async () => {
    const { use, hold, wait, walkTo, ghost } = await porter([A, box('shelf', [0, -3, -22], [4, 1, 4])])
    use('a')
    hold({ jump: true })
    expect(ghost(0, 0, -1).refusal).toBe('airborne')
    wait(1)
    walkTo(0, -19.9)
    expect(ghost(0, -2.5, -22).refusal).toBe('too-far')
    walkTo(9, -19.9)
    expect(ghost(9, 0, -22).refusal).toBe('no-ground')
  })

  it('stacks it squarely on one that is turned', async () => {
    const { use, putAt, where, wait, game } = await porter([
      A,
      crate('b', 0.2, -1.3, 0, { rotation: [0, 30, 0] }),
    ])
    use('a')
    putAt(0.1, 0.5, -1)
    wait(0.5)
    expect([where(), game.state.things[1].turn]).toEqual([near(0.2, 0.8, -1.3), expect.closeTo(30)])
  })
})

describe('a plate', () => {
  it.each([
    ['is held by a crate', plate(), true],
    ['that is smaller than the crate is held', plate({}, [0.4, 0.06, 0.4]), true],
    ['that is flush with the floor is held', plate({ byPlayer: false }, undefined, -0.03), true],
    ['that says otherwise is not held', plate({ byCrate: false }, [3, 0.06, 1.8]), false],
  ])('%s', async (_, object, held) => {
    const { use, putAt, isOn, inHand } = await porter([A, object])
    use('a')
    putAt(0.1, 0.03, -1.2)
    expect([inHand(), isOn('plate')]).toEqual([undefined, held])
    use('a')
    expect([inHand(), isOn('plate')]).toEqual(['a', false])
  })

  it('is held from the start, and stays so as the player steps off', async () => {
    const { isOn, walkTo, seen } = await porter([crate('a', 1, -1.3, 0.06), plate({}, [3, 0.06, 1.2])])
    expect(isOn('plate')).toBe(true)
    walkTo(0, -3)
    expect(seen('turned')).toHaveLength(1)
  })
})

describe('a crate by itself', () => {
  it('falls straight down with its stack when a trapdoor slides away, on to a plate', async () => {
    const trapdoor = box('trap', [0, 2.9, -1.3], [1.5, 0.2, 1], { type: 'door', motion: 'slide-left' })
    const objects = [crate('a', 0, -1.3, 3), crate('b', 0, -1.3, 3.8), trapdoor, plate(), LEVER]
    const { use, wait, where, isOn, seen } = await porter(objects, lever({ type: 'open', object: 'trap' }))
    use('lever')
    wait(2)
    expect([where(), where('b'), isOn('plate'), seen('returned')]).toEqual([
      near(0, 0.06, -1.3),
      near(0, 0.86, -1.3),
      true,
      [],
    ])
  })

  it('rides a lift, stacked and with the player on top', async () => {
    const lift = box('lift', [0.5, 0.1, -2], [4, 0.2, 2], {
      type: 'lift',
      stops: [[3, 4, 0]],
      speed: 5,
      moves: 'always',
    })
    const objects = [lift, crate('a', 0, -2, 0.2), crate('b', 1.5, -2, 0.2), crate('c', 1.5, -2, 1)]
    const { walkTo, hold, wait, where, game } = await porter(objects)
    walkTo(0, -1.25)
    hold({ jump: true }, 12)
    walkTo(0, -2)
    wait(3)
    expect([where(), where('c'), game.walker.position.y]).toEqual([
      near(3, 4.2, -2),
      near(4.5, 5, -2),
      expect.closeTo(5.005),
    ])
    wait(3)
    expect(where('c')).toEqual(near(1.5, 1, -2))
  })

  it.each(['slide-up', 'slide-left', 'hinge-left'])(
    'stops a closing %s door until it is taken away',
    async (motion) => {
      const door = box('door', [0, 1.2, -1.3], [2, 2.4, 0.2], { type: 'door', motion, open: true })
      const { use, wait, where, game } = await porter(
        [crate('a', 0.3, -1.4), door, LEVER],
        lever({ type: 'close', object: 'door' }),
      )
      use('lever')
      wait(2)
      expect([where(), game.state.movers[0].place > 0]).toEqual([near(0.3, 0, -1.4), true])
      use('a')
      wait(1)
      expect(game.state.movers[0].place).toBe(0)
    },
  )

  it('stops the lift that would take it into a ceiling', async () => {
    const lift = box('lift', [0, 0.1, -2], [2, 0.2, 2], { type: 'lift', moves: 'always', pause: 0 })
    const { wait, where } = await porter([
      lift,
      crate('a', 0, -2, 0.2),
      box('roof', [0, 3, -2], [2, 0.001, 2]),
    ])
    wait(3)
    expect(where()[1]).toBeCloseTo(2.19, 1)
  })
})

describe('a crate goes back to its start', () => {
  const LAVA = box('lava', [0, 0.05, -2], [4, 0.1, 2], { type: 'hazard' })

  it.each([
    ['set down in a hazard', ({ putAt }) => putAt(0, 0, -1.1)],
    ['carried into a hazard', ({ walkTo }) => walkTo(0, -2)],
    ['carried out of the world', ({ walkTo }) => walkTo(0, 30)],
  ])('when %s', async (_, lose) => {
    const played = await porter([A, LAVA])
    played.use('a')
    lose(played)
    expect([played.inHand(), played.where(), played.seen('returned').length]).toEqual([
      undefined,
      near(1.2, 0, 0),
      1,
    ])
  })

  it.each([
    ['out of the world', []],
    [
      'through a sheet of a hazard',
      [box('sheet', [0, -4, -21], [4, 0.001, 2], { type: 'hazard' }), box('bed', [0, -9, -21], [4, 1, 2])],
    ],
  ])('when it falls %s', async (_, objects) => {
    const wires = [{ from: 'shelf', when: 'use', do: [{ type: 'hide', object: 'shelf' }] }]
    const { use, walkTo, putAt, wait, where } = await porter(
      [A, box('shelf', [0, -0.5, -21], [4, 1, 2]), ...objects],
      { wires },
    )
    use('a')
    walkTo(0, -19.6)
    putAt(0, 0, -20.7)
    use('shelf')
    wait(0.3)
    expect(where()[1]).toBeLessThan(-0.5)
    wait(1.5)
    expect(where()).toEqual(near(1.2, 0, 0))
  })

  it('when a solid appears in it', async () => {
    const wall = box('wall', [0, 1, -1.1], [4, 2, 0.1], { type: 'prop' }, { absent: true })
    const { use, putAt, where } = await porter([A, wall, LEVER], lever({ type: 'show', object: 'wall' }))
    use('a')
    putAt(0, 0, -1.1)
    use('lever')
    expect(where()).toEqual(near(1.2, 0, 0))
  })

  it('on top of another that has taken its place', async () => {
    const { use, putAt, where, wait } = await porter([A, crate('b', -1.2, 0), LAVA])
    use('a')
    putAt(0, 0, 1.1)
    use('b')
    putAt(1.1, 0, 0)
    use('a')
    putAt(0, 0, -1.1)
    wait(0.5)
    expect([where(), where('b')]).toEqual([near(1.2, 0.8, 0), near(1.1, 0, 0)])
  })
})

it.each([
  ['on top of it', [], 0.805, [0, 0, 0]],
  [
    'with it sent back, if there is no room on top',
    [box('roof', [0, 2.2, 0], [1, 0.1, 1])],
    0.005,
    [1.2, 0, 0],
  ],
])('a player who is put where a crate stands arrives %s', async (_, objects, y, place) => {
  const { use, walkTo, putAt, wait, where, seen, game } = await porter([A, ...objects])
  use('a')
  walkTo(0, 1)
  putAt(0, 0, 0)
  walkTo(0, 30)
  wait(0.2)
  expect([seen('moved').length, game.walker.position.y, where()]).toEqual([
    1,
    expect.closeTo(y),
    near(...place),
  ])
})

it('a game with crates replays, goes on from any snapshot, and outlives an edit', async () => {
  const lift = box('lift', [0, 0.1, -1.6], [2, 0.2, 2], { type: 'lift', moves: 'always', pause: 0.5 })
  const objects = [A, crate('b', 4, 0, 3), lift]
  const { use, putAt, wait, game, baked, recorder, where } = await porter(objects)
  use('a')
  wait(0.2)
  putAt(0, 0.2, -1.2)
  wait(2.5)
  expect(where()).toEqual(near(0, 3.2, -1.2))
  const replay = parseReplay(JSON.stringify(recorder.replay()), 'a.json')
  expect((await runReplay(baked, replay)).hash).toBe(game.hash())

  const twins = [await createSimulation(baked), await createSimulation(baked)]
  for (const input of inputsOf(replay)) {
    twins.reverse()[0].restore(JSON.parse(JSON.stringify(twins[1].snapshot())))
    twins[0].step(input)
  }
  expect(twins[0].hash()).toBe(game.hash())

  const edited = await porter([LEVER, ...objects])
  carryOver(game, edited.game)
  expect(edited.where()).toEqual(where())
})

it('a crate lands before a wall that is faced from any distance', async () => {
  for (const away of [1.4, 1.9, 2.05, 2.2, 2.5]) {
    const { use, ghost } = await porter([A, box('wall', [0, 2, -away - 0.5], [9, 4, 1])])
    use('a')
    for (const aside of [0, 0.7]) expect(ghost(aside * away, 1.5, -away).refusal).toBeUndefined()
  }
})
