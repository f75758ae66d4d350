import { describe, expect, it } from 'vitest'
import { box, deskWith } from '../../viewport/testing/desk.ts'
import { Planner } from '../../../../core/plan/planner.ts'
import { flyTo } from '../../viewport/framing.ts'
import { targetsInSight } from '../../viewport/tools/selecting.ts'
import { feature as blockout } from '../blockout/feature.ts'
import { placingTools } from '../placing/placing-tools.ts'
import { PlanDrawing } from './plan-drawing.ts'
import { planState } from './plan-state.ts'

const room = (id, y, width = 8) => ({
  id,
  position: [0, y + 1.75, 0],
  shape: { type: 'room', size: [width, 4, 8] },
})
const HOUSE = [
  room('hall', 0, 14),
  room('attic', 4),
  box('table', [1, 0.4, 1], [1, 0.8, 1]),
  box('trunk', [-2, 4.25, 2], [1, 0.5, 1]),
  box('partition', [0, 1.75, -2], [3, 3.5, 0.2]),
  box('notice', [-2, 1.8, 0], [0.4, 0.4, 0.4], { role: { type: 'note' } }),
]

async function inPlan(toolId, storey) {
  const desk = deskWith(
    [...placingTools, ...blockout.tools].find(({ id }) => id === toolId),
    HOUSE,
  )
  const planner = await Planner.create()
  await planner.read(desk.editor.level, async () => undefined)
  planState.of(desk.editor).setState({ plan: planner.planOf(planner.storeys[storey]) })
  const drawing = new PlanDrawing(desk.viewport)
  desk.viewport.rig.lookStraight('top')
  desk.viewport.store.setState({ drawing })
  const selectedAt = (x, z) => (desk.click([x, 0, z]), desk.editor.selection[0])
  return { ...desk, drawing, selectedAt, added: () => desk.editor.level.objects.at(-1) }
}

describe('in a plan', () => {
  it('a click selects what is drawn there, on this storey alone', async () => {
    const ground = await inPlan('move', 0)
    expect(
      [
        [1, 1],
        [-2, 2],
        [0, -2],
        [-2, 0],
      ].map(([x, z]) => ground.selectedAt(x, z)),
    ).toEqual(['table', 'hall', 'partition', 'notice'])
    const upper = await inPlan('move', 1)
    expect(
      [
        [1, 1],
        [-2, 2],
      ].map(([x, z]) => upper.selectedAt(x, z)),
    ).toEqual(['attic', 'trunk'])
    expect(targetsInSight(ground.viewport).sort()).toEqual(['hall', 'notice', 'partition', 'table'])
  })

  it("a click on an object's sign selects it, beside its shape too", async () => {
    const { drawing, selectedAt } = await inPlan('move', 0)
    drawing.signs = [{ id: 'notice', at: [1, 1] }]
    expect(selectedAt(1, 1)).toBe('notice')
  })

  it.each([
    ['on the floor', [1, 0, 1]],
    ['on a wall', [3.9, 0, 1]],
    ['over the roof below', [5, 0, 1]],
    ['over nothing', [9, 0, 1]],
  ])('a box that is begun %s stands on this storey', async (_, start) => {
    const { drag, added } = await inPlan('box', 1)
    drag([start, [2, 0, 3]])
    expect(added().id).toBe('box')
    expect(added().position[1] - added().shape.size[1] / 2).toBeCloseTo(4)
  })

  it('a click beside a wall cuts a doorway in it, and a drag gives the width', async () => {
    const { click, drag, added } = await inPlan('cut', 1)
    click([3.65, 0, 1])
    expect(added()).toMatchObject({ position: [3.875, 5.25, 1], shape: { size: [0.25, 2.5, 1.5] } })
    drag([
      [-1, 0, -3.8],
      [2, 0, -3.5],
    ])
    expect(added()).toMatchObject({ position: [0.5, 5.25, -3.875], shape: { size: [3, 2.5, 0.25] } })
  })

  it('going to a finding turns to its storey, and stays in the plan', async () => {
    const { editor, viewport } = await inPlan('move', 0)
    flyTo(editor, [2, 4, 3])
    expect(planState.of(editor).getState().choice).toEqual({ holding: 4 })
    expect(viewport.rig).toMatchObject({
      straight: 'top',
      eye: { x: expect.closeTo(2), z: expect.closeTo(3) },
    })
  })
})
