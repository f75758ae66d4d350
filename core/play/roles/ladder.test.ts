import { describe, expect, it } from 'vitest'
import { fromPose, invert, transformPoint } from '../../geometry/transform.ts'
import { box, play, yard } from '../testing/levels.ts'

const LEDGE = box('ledge', [0, 1.5, -7], [8, 3, 10])
const ladder = (height = 3.2, bottom = 0) =>
  box('ladder', [0, bottom + height / 2, -1.8], [0.8, height, 0.4], { type: 'ladder' })

describe.each([
  ['at the origin', { position: [0, 0, 0], rotation: [0, 0, 0] }],
  ['10 km out and turned', { position: [10_000, 300, -10_000], rotation: [0, 31, 0] }],
])('a ladder %s', (_, pose) => {
  async function climber(objects, player = {}) {
    const level = yard(objects, { player })
    level.objects = [
      { id: 'site', ...pose },
      ...level.objects.map((object) => ({ ...object, parent: 'site' })),
    ]
    const { hold, game } = await play(level)
    const at = () => transformPoint(invert(fromPose(pose)), game.walker.position)
    /** Gives every tick. */
    const go = ({ yaw = 0, ...controls }, seconds: number) =>
      Array.from({ length: Math.round(seconds * 60) }, () => {
        hold({ ...controls, yaw: yaw + pose.rotation[1] })
        const { x, y, z } = at()
        return { x, y, z, grounded: game.walker.grounded }
      })
    return { go, at, game }
  }
  const UP = { forward: 1 }
  const onTop = { y: expect.closeTo(3.005, 3), grounded: true }
  const onFloor = { y: expect.closeTo(0.005, 3), grounded: true }

  it.each([
    ['', [LEDGE, ladder()]],
    ['that ends flush with it', [LEDGE, ladder(3)]],
    ['under a ceiling', [LEDGE, ladder(), box('roof', [0, 5.32, 0], [20, 1, 20])]],
    [
      'from a slope up to it',
      [
        LEDGE,
        ladder(),
        { id: 'slope', position: [0, 0.3, -1.25], shape: { type: 'ramp', size: [4, 0.6, 1.5] } },
      ],
    ],
    [
      'from a slope across it',
      [
        LEDGE,
        ladder(),
        {
          id: 'slope',
          position: [0, 0.2, -1.5],
          rotation: [0, 90, 0],
          shape: { type: 'ramp', size: [1, 0.4, 1.5] },
        },
      ],
    ],
  ])('leads on to a ledge %s, with no hop', async (_, objects) => {
    const ticks = (await climber(objects, { jumpHeight: 0 })).go(UP, 2.5)
    expect(ticks.at(-1)).toMatchObject(onTop)
    expect(Math.max(...ticks.map(({ y }) => y))).toBeLessThan(3.01)
    expect(ticks.every(({ y }, n) => n === 0 || y > ticks[n - 1].y - 1e-3)).toBe(true)
  })

  it('is climbed at its speed, straight up despite a careless aim, and not by one who passes', async () => {
    const { go } = await climber([LEDGE, ladder()])
    go(UP, 0.5)
    const ticks = go({ ...UP, yaw: 25 }, 1)
    expect([ticks[59].y - ticks[29].y, ticks[59].x]).toEqual([expect.closeTo(1, 3), expect.closeTo(0, 3)])
    expect(go({}, 2).at(-1)).toMatchObject(onFloor)
    expect(go({ ...UP, yaw: 70 }, 0.5).every(({ grounded }) => grounded)).toBe(true)
  })

  it('leads into a vent for one who crouches, and never leaves the others hanging', async () => {
    const { go } = await climber([LEDGE, ladder(), box('roof', [0, 4.6, 0], [20, 1, 20])], {
      crouchHeight: 1,
    })
    expect(go(UP, 3).at(-1).y).toBeCloseTo(2.295, 2)
    expect(go({}, 1.5).at(-1)).toMatchObject(onFloor)
    expect(go({ ...UP, crouch: true }, 3).at(-1)).toMatchObject(onTop)
  })

  it('takes one who steps on from above down gently', async () => {
    const { go, at } = await climber([LEDGE, ladder()])
    go(UP, 2.3)
    while (at().z < -1.75) go({ forward: -1 }, 1 / 60)
    const ticks = go({}, 2)
    expect(Math.max(...ticks.slice(1).map(({ y }, n) => ticks[n].y - y))).toBeLessThanOrEqual(2 / 60)
    expect(ticks.at(-1)).toMatchObject(onFloor)
  })

  it('can be let go of, and jumped from', async () => {
    const { go, at } = await climber([LEDGE, ladder()])
    go(UP, 1.5)
    expect(go({ forward: -1 }, 0.65).at(-1)).toMatchObject(onFloor)
    go(UP, 1.5)
    const { y } = at()
    const ticks = [...go({ forward: -1, jump: true }, 1 / 60), ...go({ forward: -1 }, 1)]
    expect(Math.max(...ticks.map((tick) => tick.y)) - y).toBeCloseTo(0.9, 2)
  })

  it('that stops short holds the player still at its end', async () => {
    const { go } = await climber([LEDGE, ladder(1.5)])
    go(UP, 2)
    const heights = go(UP, 0.5).map(({ y }) => y)
    expect([Math.min(...heights), Math.max(...heights) - Math.min(...heights)]).toEqual([
      expect.closeTo(1.47, 1),
      expect.closeTo(0, 6),
    ])
  })

  it('does nothing while it is absent', async () => {
    const { go } = await climber([LEDGE, { ...ladder(), absent: true }])
    expect(go(UP, 1).at(-1)).toMatchObject(onFloor)
  })

  it('goes on the same from any snapshot', async () => {
    const { go, game } = await climber([LEDGE, ladder()])
    go(UP, 1)
    const saved = JSON.stringify(game.snapshot())
    const rest = () => [go({ jump: true }, 1 / 60), go(UP, 1), go({}, 1)]
    const first = rest()
    game.restore(JSON.parse(saved))
    expect(rest()).toEqual(first)
  })
})
