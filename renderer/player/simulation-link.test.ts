import { afterEach, expect, it, vi } from 'vitest'
import { SimulationLink } from './simulation-link.ts'

afterEach(() => vi.useRealTimers())

it('ends a worker that stops answering, lets go of it, and fails all that is asked after', async () => {
  vi.useFakeTimers()
  const worker = { postMessage: vi.fn(), terminate: vi.fn(), addEventListener() {} }
  const link = new SimulationLink(worker)
  const asked = Promise.allSettled([link.ask({ type: 'step', inputs: [] }), link.ask({ type: 'restart' })])
  await vi.advanceTimersByTimeAsync(9000)
  expect(worker.terminate).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1000)
  expect(worker.terminate).toHaveBeenCalled()
  expect(await asked).toMatchObject(
    Array(2).fill({ reason: { message: expect.stringContaining('stopped answering') } }),
  )
  expect(worker.postMessage.mock.calls.map(([{ type }]) => type)).toEqual(['APPLY', 'RELEASE'])
})
