import { encloses, type Point2 } from '../geometry/polygon.ts'
import { apart, between, middleOf, rectangleRound, type Line, type Rectangle } from './plan.ts'

// All here is in pixels.

const BUCKET = 48
const LONGEST_NAME = 32

/** Text is set in whatever sans-serif the reader has, so this errs on the wide side. */
export function widthOf(text: string, size: number): number {
  let ems = 0
  for (const letter of text) {
    if (/[ijlt.,:;'|! -]/.test(letter)) ems += 0.38
    else if (/[mwMW@%]/.test(letter)) ems += 0.98
    else ems += letter >= '\u2e80' ? 1.1 : /[a-z]/.test(letter) ? 0.61 : 0.72
  }
  return ems * size
}

export function shortened(name: string, most = LONGEST_NAME): string {
  const letters = Array.from(name)
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : name
}

export function boxAt([x, y]: Point2, [width, height]: Point2): Rectangle {
  return { min: [x - width / 2, y - height / 2], max: [x + width / 2, y + height / 2] }
}

export function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.min[0] < b.max[0] && b.min[0] < a.max[0] && a.min[1] < b.max[1] && b.min[1] < a.max[1]
}

/** The parts of a page that are spoken for. */
export class Space {
  private readonly buckets = new Map<string, Rectangle[]>()

  take(box: Rectangle): void {
    for (const key of keysOf(box)) {
      const bucket = this.buckets.get(key)
      if (bucket) bucket.push(box)
      else this.buckets.set(key, [box])
    }
  }

  /** Only the part of the line that is in `page`, which may be very little of it. */
  takeLine(line: Line, page: Rectangle): void {
    for (let at = 1; at < line.length; at++) this.takeSegment(line[at - 1], line[at], page)
  }

  isFree(box: Rectangle): boolean {
    return keysOf(box).every((key) => !this.buckets.get(key)?.some((other) => overlap(box, other)))
  }

  private takeSegment(a: Point2, b: Point2, page: Rectangle): void {
    const box = rectangleRound([a, b], 0.5)
    if (!overlap(box, page)) return
    const isThin = Math.min(box.max[0] - box.min[0], box.max[1] - box.min[1]) < 6
    if (isThin && apart(a, b) < 4 * BUCKET) return this.take(box)
    this.takeSegment(a, between(a, b, 0.5), page)
    this.takeSegment(between(a, b, 0.5), b, page)
  }
}

function keysOf({ min, max }: Rectangle): string[] {
  const keys = []
  for (let x = Math.floor(min[0] / BUCKET); x <= Math.floor(max[0] / BUCKET); x++)
    for (let y = Math.floor(min[1] / BUCKET); y <= Math.floor(max[1] / BUCKET); y++) keys.push(`${x} ${y}`)
  return keys
}

/** Places for a label beside something, best first. */
export function placesBeside({ min, max }: Rectangle, [width, height]: Point2): Point2[] {
  const [x, y] = middleOf({ min, max })
  const [left, right] = [min[0] - 2 - width / 2, max[0] + 2 + width / 2]
  const [over, under] = [min[1] - 1 - height / 2, max[1] + 1 + height / 2]
  const shift = width / 2 - 6
  return [
    [x, under],
    [x, over],
    [right, y],
    [left, y],
    [x + shift, under],
    [x - shift, under],
    [x + shift, over],
    [x - shift, over],
    [right, under],
    [left, under],
    [right, over],
    [left, over],
  ]
}

/** Places for a label wholly inside an outline, the most central first. */
export function placesWithin(outline: Line, size: Point2): Point2[] {
  const box = rectangleRound(outline)
  const middle = middleOf(box)
  const shares = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((n) => n / 10)
  const places = shares.flatMap((u) =>
    shares.map((v): Point2 => [
      middle[0] + u * (box.max[0] - box.min[0]),
      middle[1] + v * (box.max[1] - box.min[1]),
    ]),
  )
  const fits = (place: Point2): boolean => {
    const { min, max } = boxAt(place, size)
    const corners: Point2[] = [min, max, [min[0], max[1]], [max[0], min[1]]]
    return corners.every((corner) => encloses(outline, corner))
  }
  if (size[0] > box.max[0] - box.min[0] || size[1] > box.max[1] - box.min[1]) return []
  return places.filter(fits).sort((a, b) => apart(a, middle) - apart(b, middle))
}
