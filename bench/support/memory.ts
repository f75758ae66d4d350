import { getHeapSpaceStatistics } from 'node:v8'

function collectGarbage(): void {
  if (!globalThis.gc) throw new Error('Run this with --expose-gc, as `npm run bench` does.')
  // Array buffers found dead in one collection are released by the next.
  globalThis.gc()
  globalThis.gc()
}

/** Makes something, and counts the bytes of heap and array buffers that it keeps. */
export function bytesHeld<Made>(make: () => Made): { made: Made; bytes: number } {
  const inUse = (): number => {
    collectGarbage()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }
  const before = inUse()
  const made = make()
  return { made, bytes: inUse() - before }
}

/** The bytes of young heap that the work takes. It must be short enough for no collection to interrupt it. */
export function bytesAllocated(work: () => void): number {
  const young = (): number =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_used_size ?? NaN
  const measure = (measured: () => void): number => {
    collectGarbage()
    const before = young()
    measured()
    return young() - before
  }
  measure(() => {})
  return measure(work) - measure(() => {})
}
