import { expect, it } from 'vitest'
import { quantise } from '../../core/play/input.ts'
import { bake, box, yard } from '../../core/play/testing/levels.ts'
import { Session } from './session.ts'
import { Smoother } from './smoothing.ts'

/** As drawn four times a tick, walking ahead. */
async function momentsIn(level: ReturnType<typeof yard>, ticks: number) {
  const [session, smoother, baked] = [new Session(), new Smoother(), await bake(level)]
  smoother.add((await session.answer({ type: 'load', baked })).frames[0])
  const { frames } = await session.answer({
    type: 'step',
    inputs: Array(ticks).fill(quantise({ forward: 1 })),
  })
  return frames.flatMap((frame) => {
    smoother.add(frame)
    return [0.75, 0.5, 0.25, 0].map((back) => smoother.momentAt(baked.logic, frame.tick - back, 1 / 240)!)
  })
}

const jumps = (values: number[]) => values.slice(1).map((value, at) => Math.abs(value - values[at]))

it('glides between ticks, and over a step', async () => {
  const moments = await momentsIn(yard([box('step', [0, 0.15, -6], [4, 0.3, 10])]), 70)
  expect(Math.max(...jumps(moments.map(({ feet }) => feet.z)))).toBeLessThan(0.02)
  expect(Math.max(...jumps(moments.map(({ feet, ease }) => feet.y + ease)))).toBeLessThan(
    Math.max(...jumps(moments.map(({ feet }) => feet.y))) / 2,
  )
  expect(moments.at(-1)!.ease).toBeCloseTo(0, 3)
})

it('draws nothing on the way to a teleport', async () => {
  const moments = await momentsIn(
    yard([
      box('pad', [0, 1, -1], [1, 2, 1], { type: 'teleporter', to: 'far' }),
      { id: 'far', position: [15, 0, 0] },
    ]),
    10,
  )
  expect(new Set(moments.map(({ feet }) => feet.x))).toEqual(new Set([0, 15]))
})
