export type InTurn = <T>(work: () => Promise<T>) => Promise<T>

/** Work given to the same queue runs one piece after another, whether or not the last one failed. */
export function createQueue(): InTurn {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => undefined)
    return result
  }
}
