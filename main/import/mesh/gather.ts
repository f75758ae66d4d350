import type { Numbers } from './number-list.ts'

/** The items at these numbers, each `width` values wide, as a new array of the same kind. */
export function gather<Values extends Numbers>(
  values: Values,
  width: number,
  picks: Int32Array | Uint32Array,
): Values {
  const Kind = values.constructor as new (length: number) => Values
  const gathered = new Kind(picks.length * width)
  for (let item = 0, to = 0; item < picks.length; item++) {
    const from = picks[item] * width
    // A pick of -1 means "none", and leaves zeros.
    if (from < 0) to += width
    else for (let part = 0; part < width; part++) gathered[to++] = values[from + part]
  }
  return gathered
}

/** 0, 1, 2 and so on. */
export function sequence(length: number): Uint32Array {
  const numbers = new Uint32Array(length)
  for (let at = 0; at < length; at++) numbers[at] = at
  return numbers
}
