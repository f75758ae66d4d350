// Every pattern here repeats when u or v goes up by 1, which is what makes the materials seamless.

export const wrap = (value: number, period: number): number => ((value % period) + period) % period
export const mix = (from: number, to: number, share: number): number => from + (to - from) * share

/** From 0 at `from` to 1 at `to`, smoothly. */
export function ramp(from: number, to: number, value: number): number {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)))
  return share * share * (3 - 2 * share)
}

/** From 0 to 1, and always the same for the same whole numbers. */
export function random(x: number, y: number, seed: number): number {
  let bits = Math.imul(x + 71, 0x27d4eb2d) ^ Math.imul(y + 131, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1)
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32
}

/** Gradient noise, from about -1 to 1, with a whole number of bumps across and down. */
export function noise(u: number, v: number, across: number, down: number, seed: number): number {
  const [x, y] = [Math.floor(u * across), Math.floor(v * down)]
  const [dx, dy] = [u * across - x, v * down - y]
  const slope = (right: number, below: number): number => {
    const chance = random(wrap(x + right, across), wrap(y + below, down), seed)
    return (chance * 2 - 1) * (dx - right) + (((chance * 4096) % 1) * 2 - 1) * (dy - below)
  }
  const ease = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10)
  return 2 * mix(mix(slope(0, 0), slope(1, 0), ease(dx)), mix(slope(0, 1), slope(1, 1), ease(dx)), ease(dy))
}

/** Noise with ever finer noise on it. */
export function clouds(
  u: number,
  v: number,
  across: number,
  down: number,
  seed: number,
  octaves = 4,
): number {
  let sum = 0
  for (let octave = 0; octave < octaves; octave++)
    sum += noise(u, v, across << octave, down << octave, seed + 17 * octave) * 0.58 ** octave
  return sum * 0.7
}

/** One brick, board or stone, as seen from a point in it. Lengths are shares of the image's width. */
export interface Piece {
  /** From 0 to 1, the same all over the piece, and another for each `seed`. */
  chance: (seed: number) => number
  /** From its middle. */
  x: number
  y: number
  /** To its nearest edge. */
  edge: number
}

/** Irregular cells round scattered points, `count` each way. Their corners are rounded by `round`. */
export function cell(u: number, v: number, count: number, seed: number, round: number): Piece {
  const points: { x: number; y: number; column: number; row: number }[] = []
  for (let down = -2; down <= 2; down++) {
    for (let across = -2; across <= 2; across++) {
      const [left, top] = [Math.floor(u * count) + across, Math.floor(v * count) + down]
      const [column, row] = [wrap(left, count), wrap(top, count)]
      const x = (left + 0.1 + 0.8 * random(column, row, seed)) / count - u
      const y = (top + 0.1 + 0.8 * random(column, row, seed + 1)) / count - v
      points.push({ x, y, column, row })
    }
  }
  const own = points.reduce((a, b) => (a.x * a.x + a.y * a.y < b.x * b.x + b.y * b.y ? a : b))
  let nearness = 0
  for (const { x, y } of points) {
    const [dx, dy] = [x - own.x, y - own.y]
    const apart = Math.sqrt(dx * dx + dy * dy)
    if (apart > 0) nearness += Math.exp(-((x + own.x) * dx + (y + own.y) * dy) / (2 * apart * round))
  }
  const chance = (more: number): number => random(own.column, own.row, seed + 2 + more)
  return { chance, x: -own.x, y: -own.y, edge: -round * Math.log(nearness) }
}

interface Bond {
  rows: number
  columns: number
  /** How far along each row starts, in pieces. */
  shift: (row: number) => number
  /** From 0, for pieces all of one size, to 1. */
  unevenRows?: number
  unevenColumns?: number
  /** The radius of the corners. */
  round?: number
}

/** Rectangles laid in rows. */
export function course(u: number, v: number, bond: Bond): Piece {
  const { rows, columns, shift, unevenRows = 0, unevenColumns = 0, round = 0 } = bond
  const [row, y, halfHeight] = span(v * rows, rows, unevenRows, -1)
  const [column, x, halfWidth] = span(u * columns + shift(row), columns, unevenColumns, row)
  const outX = (Math.abs(x) - halfWidth) / columns + round
  const outY = (Math.abs(y) - halfHeight) / rows + round
  const edge = round - (outX > 0 && outY > 0 ? Math.hypot(outX, outY) : Math.max(outX, outY))
  return { chance: (seed) => random(column, row, seed), x: x / columns, y: y / rows, edge }
}

/** Which of a line of spans a place is in, how far it is from that one's middle, and half its length. */
function span(at: number, count: number, uneven: number, seed: number): [number, number, number] {
  const start = (index: number): number => index + uneven * (random(wrap(index, count), seed, 99) - 0.5)
  let index = Math.floor(at) - 1
  while (start(index + 1) <= at) index++
  const [from, to] = [start(index), start(index + 1)]
  return [wrap(index, count), at - (from + to) / 2, (to - from) / 2]
}
