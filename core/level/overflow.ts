import { LARGEST } from '../geometry/refuse.ts'
import { toMatrix } from '../geometry/transform.ts'
import { InputError } from './input-error.ts'
import type { Placed } from './placement.ts'

/** Stands for the level's file in an error from code that has only the document. */
const THE_LEVEL = 'The level'

/** Each scale is within its limit, but those of an object and its parents multiply. */
export function requireInRange(
  { id, transform }: Pick<Placed, 'id' | 'transform'>,
  positions: ArrayLike<number> = [],
): void {
  const { x, y, z } = transform.origin
  let fits = toMatrix(transform).every(Number.isFinite) && Math.max(...[x, y, z].map(Math.abs)) <= LARGEST
  for (let at = 0; fits && at < positions.length; at++) fits = Math.abs(positions[at]) <= LARGEST
  if (fits) return
  const limit = (LARGEST / 1000).toLocaleString('en')
  const reason = `the object "${id}" reaches over the limit of ${limit} km from the origin. Reduce its scale, or those of its parents, which multiply.`
  throw new InputError(THE_LEVEL, reason)
}

/** Throws the error again, with the level's file named where it was not known. */
export function rethrowFor(file: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError && error.file === THE_LEVEL ? new InputError(file, error.reason) : error
  }
}
