import { describe, expect, it } from 'vitest'
import { NO_PAD, readPad } from './gamepad.ts'
import { HeldKeys } from './held-keys.ts'
import { TickClock } from './tick-clock.ts'

describe('keys and the clock', () => {
  function ticksForward(frameMs: number, downAt: number, upAt: number) {
    const [keys, clock] = [new HeldKeys(), new TickClock()]
    keys.change('KeyW', true, downAt)
    keys.change('KeyW', false, upAt)
    let ticks = 0
    for (let time = 0; time <= 2000; time += frameMs) {
      clock.advance(time, 1)
      for (const end of clock.takeDue()) ticks += keys.readUntil(end).forward
    }
    return ticks
  }

  it.each([4, 16, 400])('walk as far for a press with frames of %i ms', (frameMs) => {
    expect(ticksForward(frameMs, 105, 605)).toBe(30)
    expect(ticksForward(frameMs, 105, 106)).toBe(1)
  })

  it('drop the time of a long stall or a pause', () => {
    const clock = new TickClock()
    clock.advance(0, 1)
    clock.advance(60_000, 1)
    expect(clock.takeDue()).toHaveLength(30)
    clock.advance(120_000, 0)
    expect(clock.takeDue()).toEqual([])
  })
})

describe('a gamepad', () => {
  const pad = (axes: number[], down: number[], mapping: GamepadMappingType = 'standard') => ({
    axes,
    mapping,
    buttons: Array.from({ length: 16 }, (_, n) => ({ pressed: down.includes(n) })),
  })

  it('ignores drift and strange devices, and tells a press once', () => {
    const first = readPad([null, pad([1, 1, 1, 1], [0], ''), pad([0, -1, 0.1, 0.1], [2])], NO_PAD)
    expect(first).toEqual({ move: [0, 1], look: [0, 0], held: ['use'], pressed: ['use'] })
    expect(readPad([pad([], [2, 3])], first).pressed).toEqual(['inventory'])
  })
})
