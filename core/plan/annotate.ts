import type { Point2 } from '../geometry/polygon.ts'
import { boxAt, overlap, placesBeside, placesWithin, shortened, Space, widthOf } from './labels.ts'
import type { Pin } from './notes.ts'
import type { Hue } from './palette.ts'
import { BADGE } from './pens.ts'
import {
  between,
  holds,
  middleOf,
  rectangleRound,
  type Figure,
  type Rectangle,
  type Section,
} from './plan.ts'
import { covers } from './regions.ts'
import { closed } from './section.ts'
import { LOCK, SIGNS, type Sign } from './signs.ts'

// All here is in pixels.

/** A round mark. It stands off from its spot, on a leader, if another is there. */
export type Badge = { spot: Point2; at: Point2 } & ({ id: string; glyph: string; hue: Hue } | { pin: Pin })

export interface Label {
  text: string
  note?: string
  box: Rectangle
  size: number
  hue: Hue
  strong: boolean
}

export interface Annotations {
  badges: Badge[]
  labels: Label[]
  lights: Figure[]
}

const ROUND: Point2[] = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.75, -0.75],
  [-0.75, -0.75],
  [0.75, 0.75],
  [-0.75, 0.75],
]
const BADGE_SIZE: Point2 = [2 * BADGE + 1, 2 * BADGE + 1]
export const NOTE_SIZE = 9.5

export function signOf({ kind }: Figure): Sign | undefined {
  return kind === 'room' || kind === 'flight' || kind === 'light' || kind === 'furniture'
    ? undefined
    : SIGNS[kind]
}

/** Finds room for badges and names, the most telling first. A name with no room is left out, so none overlap. */
export function annotate(
  figures: Figure[],
  pins: Pin[],
  walls: Omit<Section, 'mass'>,
  page: Rectangle,
): Annotations {
  const taken = new Space()
  // Names keep off these where they can.
  const drawn = new Space()
  for (const line of [...walls.filled.map(closed), ...walls.lines]) drawn.takeLine(line, page)
  for (const { strokes } of figures)
    for (const { pen, points } of strokes)
      if (pen === 'body' || pen === 'arrow') drawn.takeLine([...points, points[0]], page)
  const result: Annotations = { badges: [], labels: [], lights: [] }
  const solids = walls.filled.map((loop) => ({ loop, box: rectangleRound(loop) }))
  const isInWall = (point: Point2): boolean =>
    covers(
      solids.flatMap(({ loop, box }) => (holds(box, point) ? [loop] : [])),
      point,
    )
  const isOnWall = ({ min, max }: Rectangle): boolean =>
    [0.05, 0.3, 0.5, 0.7, 0.95].some((share) =>
      isInWall([between(min, max, share)[0], (min[1] + max[1]) / 2]),
    )
  const boxes = new Map<Figure | Pin, Rectangle>()

  function stand(owner: Figure | Pin, size: Point2): Point2 | undefined {
    const [x, y] = owner.at
    const places = [1, 2].flatMap((ring) =>
      ROUND.map(([u, v]): Point2 => [x + ring * u * (size[0] + 2), y + ring * v * (size[1] + 2)]),
    )
    const free = [owner.at, ...places].filter((place) => taken.isFree(boxAt(place, size)))
    const at =
      free[0] === owner.at ? owner.at : (free.find((place) => drawn.isFree(boxAt(place, size))) ?? free.at(0))
    if (!at) return undefined
    boxes.set(owner, boxAt(at, size))
    taken.take(boxAt(at, size))
    return at
  }
  function write(label: Omit<Label, 'box'>, placesFor: (size: Point2) => Point2[], mayCross = true): boolean {
    const width = Math.max(
      widthOf(label.text, label.size * (label.strong ? 1.06 : 1)),
      widthOf(label.note ?? '', NOTE_SIZE),
    )
    const size: Point2 = [width + 2, label.size + 2 + (label.note ? NOTE_SIZE + 3 : 0)]
    const free = placesFor(size)
      .map((place) => boxAt(place, size))
      .filter((box) => holds(page, box.min) && holds(page, box.max) && taken.isFree(box))
    const clear = free.find((each) => drawn.isFree(each) && !isInWall(middleOf(each)))
    const box = clear ?? (mayCross ? free.find((each) => !isOnWall(each)) : undefined)
    if (box) {
      taken.take(box)
      result.labels.push({ ...label, box })
    }
    return box !== undefined
  }

  const shown = figures.filter(({ at, within = [] }) => overlap(page, rectangleRound([at, ...within], BADGE)))
  const ofKind = (kind: Figure['kind']): Figure[] => shown.filter((figure) => figure.kind === kind)
  const standPin = (pin: Pin): void => {
    const size: Point2 = pin.hue === 'route' ? BADGE_SIZE : [20, 20]
    if (holds(page, pin.at)) result.badges.push({ spot: pin.at, at: stand(pin, size) ?? pin.at, pin })
  }
  const findings = pins.filter(({ hue }) => hue !== 'route')
  for (const figure of shown) {
    const sign = signOf(figure)
    const glyph = figure.locked ? LOCK : sign?.glyph
    const at = glyph && stand(figure, BADGE_SIZE)
    if (at && sign) result.badges.push({ spot: figure.at, at, id: figure.id, glyph, hue: sign.hue })
  }
  findings.forEach(standPin)
  pins.filter(({ hue }) => hue === 'route').forEach(standPin)

  for (const { name = '', note, within = [] } of ofKind('room')) {
    const label = { text: shortened(name), hue: 'ink', strong: true } as const
    const inside = (size: Point2): Point2[] => placesWithin(within, size)
    if (!write({ ...label, note, size: 13 }, inside, false) && !write({ ...label, note, size: 11 }, inside))
      write({ ...label, size: 9.5 }, inside)
  }
  for (const pin of findings) {
    const box = boxes.get(pin)
    if (box)
      write({ text: pin.text, size: 10.5, hue: pin.hue, strong: true }, (size) => placesBeside(box, size))
  }
  for (const { name = '', at } of ofKind('flight'))
    write({ text: name, size: 8.5, hue: 'ink', strong: true }, (size) =>
      placesBeside(boxAt(at, [4, 2]), size),
    )
  for (const figure of shown) {
    const sign = signOf(figure)
    if (!sign || figure.name === undefined) continue
    const whole = rectangleRound([figure.at, ...figure.strokes.flatMap(({ points }) => points)], 1)
    const near = boxes.get(figure) ?? boxAt(figure.at, [8, 8])
    write({ text: shortened(figure.name), size: 10, hue: sign.hue, strong: false }, (size) => [
      ...placesBeside(near, size),
      ...(sign.glyph ? [] : placesBeside(whole, size).slice(0, 4)),
    ])
  }
  for (const { name = '', within = [] } of ofKind('furniture'))
    write(
      { text: shortened(name), size: 9, hue: 'quiet', strong: false },
      (size) => placesWithin(within, size),
      false,
    )
  result.lights = ofKind('light').filter(({ at }) => taken.isFree(boxAt(at, [8, 8])))
  return result
}
