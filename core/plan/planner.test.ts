import { describe, expect, it } from 'vitest'
import { error } from '../check/report.ts'
import { signedArea } from '../geometry/polygon.ts'
import { fromPose } from '../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../geometry/triangle-mesh.ts'
import { emptyLevel } from '../level/schema/level.ts'
import { boxMesh } from '../level/shapes/box.ts'
import { box, yard } from '../play/testing/levels.ts'
import { drawPlan } from './draw.ts'
import { overlap } from './labels.ts'
import { PALETTES } from './palette.ts'
import { rectangleRound } from './plan.ts'
import { Planner } from './planner.ts'
import { covers, split } from './regions.ts'
import { planSheet, roundLength } from './sheet.ts'
import { storeyAt } from './storeys.ts'

const levelOf = (objects) => ({ ...emptyLevel('House'), objects })
/** Its floor is at `y`. */
const room = (id, y = 0, x = 0) => ({
  id,
  position: [x, y + 1.75, 0],
  shape: { type: 'room', size: [8, 4, 6] },
})
const areaOf = (region) => region.reduce((sum, loop) => sum + signedArea(loop), 0)
const near = (point) => point.map((value) => expect.closeTo(value, 1))

async function plansOf(level, mesh?) {
  const planner = await Planner.create()
  await planner.read(level, async () => mesh)
  return planner.storeys.map((storey) => planner.planOf(storey))
}
const figure = (plan, id) => plan.figures.find((each) => each.id === id)
const pens = (plan, id, pen) =>
  figure(plan, id)
    .strokes.filter((each) => each.pen === pen)
    .map(({ points }) => points)

describe('storeys', () => {
  const floorsOf = async (level) => (await plansOf(level)).map(({ storey }) => [storey.name, storey.floor])

  it('are the floors of a house, counted from the spawn, and not its roof', async () => {
    const spawn = { id: 'start', role: { type: 'spawn' } }
    expect(await floorsOf(levelOf([room('cellar', -4), room('hall'), room('attic', 4), spawn]))).toEqual([
      ['Basement 1', -4],
      ['Ground floor', 0],
      ['Floor 1', 4],
    ])
  })

  it('take in an open platform only once something leads the player there', async () => {
    const tower = box('tower', [10, 2.5, 10], [6, 5, 6])
    expect(await floorsOf(yard([tower]))).toHaveLength(1)
    const key = box('key', [10, 5.1, 10], [0.2, 0.2, 0.2], { type: 'item', item: 'key' })
    expect((await floorsOf(yard([tower, key])))[1]).toEqual(['Floor 1', 5])
  })

  it('are not misled by a sea round the level, nor is the frame', async () => {
    const plans = await plansOf(levelOf([room('hall'), box('sea', [0, -6, 0], [2000, 1, 2000])]))
    expect(plans.map(({ storey }) => storey.floor)).toEqual([0])
    expect(plans[0].frame.max[0]).toBeLessThan(5)
  })

  it('are cut above a raised floor, which is not drawn as a wall', async () => {
    const steps = { id: 'steps', position: [0, 0.8, -3], shape: { type: 'ramp', size: [2, 1.6, 4] } }
    const [plan, ...others] = await plansOf(yard([box('stage', [0, 0.8, -10], [12, 1.6, 10]), steps]))
    expect(others).toEqual([])
    expect(plan.walls.filled).toEqual([])
    expect(areaOf(plan.surfaces.at(-1).region)).toBeCloseTo(120, 0)
  })

  it('are one for an empty level, and can be had at any height', async () => {
    const [{ storey }] = await plansOf(levelOf([]))
    expect(storey.floor).toBe(0)
    expect(storeyAt(0.1, [storey], 1.8)).toBe(storey)
    expect(storeyAt(6, [storey], 1.8)).toMatchObject({ floor: 6, depth: storey.cut })
  })
})

describe('walls', () => {
  it('are filled, joined, and open at a doorway', async () => {
    const doorway = box('doorway', [4, 1.25, 0], [0.6, 2.5, 1.5], { type: 'cut' })
    const [{ walls }] = await plansOf(levelOf([room('a'), room('b', 0, 8), doorway]))
    expect(areaOf(walls.filled)).toBeCloseTo(2 * (48 - 7.5 * 5.5) - 0.75, 0)
    expect(walls.filled).toHaveLength(2)
    expect(
      [
        [4, 2],
        [4, 0],
        [0, 0],
      ].map((at) => covers(walls.filled, at)),
    ).toEqual([true, false, false])
  })

  const imported = async (mesh) =>
    (await plansOf(yard([{ id: 'mesh', shape: { type: 'mesh', source: 'a.obj' } }]), mesh))[0].walls
  const block = (size, x = 5) => transformMesh(fromPose({ position: [x, 1.5, 5] }), boxMesh({ size }))
  const inverted = (mesh) => ({ ...mesh, indices: mesh.indices.toReversed() })

  it('of a mesh that faces only inwards are lines, and a pillar in it is filled', async () => {
    const walls = await imported(mergeMeshes([inverted(block([8, 3, 8])), block([1, 3, 1])]))
    expect(rectangleRound(walls.lines.flat())).toEqual({ min: [1, 1], max: [9, 9] })
    expect(areaOf(walls.filled)).toBeCloseTo(1, 1)
  })

  it('of a two-sided mesh are filled between their faces', async () => {
    const wall = block([6, 3, 0.3])
    expect(areaOf((await imported(mergeMeshes([wall, inverted(wall)]))).filled)).toBeCloseTo(1.8, 0)
  })

  it('of blocks that touch have no line between them', async () => {
    const walls = await imported(mergeMeshes([block([2, 3, 2]), block([2, 3, 2], 7)]))
    expect(walls.lines).toEqual([])
    expect(areaOf(walls.filled)).toBeCloseTo(8, 0)
  })

  it('leave out a wardrobe, but not a pillar that reaches the ceiling', async () => {
    const [plan] = await plansOf(
      levelOf([room('a'), box('wardrobe', [2, 1, 0], [1, 2, 1]), box('pillar', [-2, 1.75, 0], [1, 3.5, 1])]),
    )
    expect(
      [2, -2].map((x) => [plan.walls, plan.fittings].map(({ filled }) => covers(filled, [x, 0]))),
    ).toEqual([
      [false, true],
      [true, false],
    ])
  })

  it('follow an edit, and are kept through one that leaves them alone', async () => {
    const planner = await Planner.create()
    const wallsWith = async (wall, key, options?) => {
      await planner.read(
        yard([
          box('wall', [wall, 1, 5], [1, 2, 1]),
          box('key', [key, 0, 0], [0.2, 0.2, 0.2], { type: 'item', item: 'key' }),
        ]),
        async () => undefined,
        options,
      )
      return planner.planOf(planner.storeys[0]).walls
    }
    const first = await wallsWith(0, 1)
    expect((await wallsWith(0, 2)).filled[0]).toBe(first.filled[0])
    const dragged = await wallsWith(6, 2, { isDraft: true })
    expect([0, 6].map((x) => covers(dragged.filled, [x, 5]))).toEqual([false, true])
    expect(covers((await wallsWith(3, 2)).filled, [3, 5])).toBe(true)
  })
})

it('a region of many thousand pieces is split, each with its own holes', () => {
  const square = (x, side) => [
    [x, 0],
    [x + side, 0],
    [x + side, side],
    [x, side],
  ]
  const hole = square(-19, 2)
    .map(([x, z]) => [x, z + 1])
    .reverse()
  const specks = Array.from({ length: 20_000 }, (_, n) => square(n, 0.1))
  expect(split([...specks, hole, square(-20, 5), square(-10, 3)], 4).map((piece) => piece.length)).toEqual([
    1, 2, 20_000,
  ])
})

describe('symbols', () => {
  const doorWith = async (role) =>
    (await plansOf(yard([box('door', [0, 1, -5], [2, 2, 0.1], { type: 'door', ...role })])))[0]

  it.each([
    ['hinge-left', 90, [1, -5], [-1, -7]],
    ['hinge-right', 90, [-1, -5], [1, -7]],
    ['hinge-left', -90, [1, -5], [-1, -3]],
  ])('a door with %s by %i° sweeps from its latch to where it opens', async (motion, angle, from, to) => {
    const [arc] = pens(await doorWith({ motion, angle }), 'door', 'fine')
    expect([arc[0], arc.at(-1)]).toEqual([near(from), near(to)])
  })

  it('a sliding door shows where it goes, and a locked one says so', async () => {
    const plan = await doorWith({ motion: 'slide-left', needs: 'key' })
    expect(rectangleRound(pens(plan, 'door', 'overhead')[0]).min[0]).toBeCloseTo(-3)
    expect(figure(plan, 'door').locked).toBe(true)
    expect(figure(await doorWith({}), 'door').locked).toBe(false)
  })

  it('stairs, a ladder and a lift are on both storeys that they join, and the arrow points up', async () => {
    const plans = await plansOf(
      yard([
        box('deck', [10, 3.9, 0], [10, 0.2, 10]),
        {
          id: 'stairs',
          position: [2, 2, 0],
          rotation: [0, -90, 0],
          shape: { type: 'stairs', size: [2, 4, 6], steps: 20 },
        },
        box('ladder', [10, 2, 5.2], [1, 4, 0.4], { type: 'ladder' }),
        box('lift', [16, 0, 0], [2, 0.2, 2], { type: 'lift', stops: [[0, 3.9, 0]] }),
      ]),
    )
    for (const plan of plans) {
      expect(plan.figures.map(({ id }) => id)).toEqual(expect.arrayContaining(['stairs', 'ladder', 'lift']))
      const [[foot, head]] = pens(plan, 'stairs', 'arrow')
      expect(head[0] - foot[0]).toBeGreaterThan(5)
      expect(plan.walls.filled).toEqual([])
    }
    expect(plans.map((plan) => pens(plan, 'stairs', 'fine').length)).toEqual([6, 19])
  })

  it('a room has the name of its group, and the area of its floor', async () => {
    const [plan] = await plansOf(levelOf([{ id: 'kitchen' }, { ...room('walls'), parent: 'kitchen' }]))
    expect(figure(plan, 'walls')).toMatchObject({ name: 'kitchen', note: '41.3 m²' })
  })
})

describe('the drawing', () => {
  it('has no name over another, or over a badge, at any scale', async () => {
    const notes = Array.from({ length: 40 }, (_, n) =>
      box(`note-${n}`, [((n * 37) % 60) / 10 - 3, 0.5, ((n * 13) % 40) / 10 - 2], [0.2, 0.2, 0.2], {
        type: 'note',
      }),
    )
    const [plan] = await plansOf(levelOf([room('hall'), ...notes]))
    const counts = [15, 40, 300].map((scale) => {
      const page = { min: [0, 0], max: [10 * scale, 8 * scale] }
      const { labels, badges } = drawPlan(plan, {}, { scale, origin: [-5, -4], page, palette: PALETTES.dark })
      const boxes = [
        ...labels.map((label) => label.box),
        ...badges.map(({ at }) => rectangleRound([at], 7.5)),
      ]
      expect(boxes.filter((one) => boxes.some((other) => other !== one && overlap(one, other)))).toEqual([])
      return labels.length
    })
    expect(counts[0]).toBeLessThan(41)
    expect(counts[2]).toBe(41)
  })

  it('keeps names as text, and lists only the findings and steps of its storey', async () => {
    const [plan] = await plansOf(levelOf([room('<b>&"\u0001'), room('attic', 4)]))
    const findings = [4, 0].map((y) => error({ kind: y ? 'trap' : 'leak', message: '', position: [1, y, 1] }))
    const steps = [0, 4].map((y) => ({ number: y + 1, text: `take <i>${y}`, position: [2, y, 2] }))
    const { text } = planSheet(plan, { findings, steps }, '</title><script>')
    for (const wanted of [
      '&lt;b&gt;&amp;&quot;\uFFFD',
      '&lt;script&gt;',
      '>Leak<',
      'take &lt;i&gt;0',
      '>2 m<',
    ])
      expect(text).toContain(wanted)
    expect(text).not.toMatch(/<script|<b>|<i>|Trap|&gt;4|NaN|Infinity|undefined/)
  })

  it('has a scale bar of a round length', () => {
    expect([60, 20, 1, 1000].map((scale) => roundLength(scale, 160))).toEqual([2, 5, 100, 0.1])
  })
})
