const INSEPARABLE = /^(\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])$/

/** The one stretch of `before` to replace to get `after`. It splits no character and no line ending. */
export function changeBetween(
  before: string,
  after: string,
): { start: number; end: number; inserted: string } {
  const splits = (text: string, at: number): boolean => at > 0 && INSEPARABLE.test(text.slice(at - 1, at + 1))
  const shortest = Math.min(before.length, after.length)
  let start = 0
  while (start < shortest && before[start] === after[start]) start++
  if (splits(before, start)) start--
  let tail = 0
  while (start + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  if (splits(before, before.length - tail)) tail--
  return { start, end: before.length - tail, inserted: after.slice(start, after.length - tail) }
}
