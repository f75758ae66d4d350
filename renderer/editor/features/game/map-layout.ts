import type { Passage } from './overview.ts'

// The levels stand in a row, in the game's order. A way to the next one runs straight across, one that skips
// ahead goes over the top, and one that leads back goes underneath. All lengths are in pixels.

const CARD = { narrowest: 88, widest: 170, padding: 18, line: 15 }
const WIN_WIDTH = 52
const LABEL = { widest: 130, padding: 29 }
/** About the width of a letter. What turns out wider than its room is clipped. */
const LETTER = 7
const GAP = 28
const LANE = 24
const MARGIN = 10

export const NEVER_REACHED = 'never reached'

export interface Route {
  passage: Passage
  /** From the level that it leaves to the tip of the arrow. */
  points: [x: number, y: number][]
  /** The middle of its label, and the room for that. */
  label: { x: number; y: number; width: number }
  isStraight: boolean
}

export interface MapLayout {
  width: number
  height: number
  /** Of each level's card, and last of the win. */
  cards: { left: number; top: number; width: number; height: number }[]
  routes: Route[]
}

export function hasLabel({ carries, isReached }: Passage): boolean {
  return carries.length > 0 || !isReached
}

/** `texts` are the lines on each level's card. */
export function layOutMap(texts: string[][], passages: Passage[]): MapLayout {
  const count = texts.length
  const widths = [...texts.map(cardWidthOf), WIN_WIDTH]
  const height = 12 + CARD.line * Math.max(...texts.map((lines) => lines.length))
  const straight = passages.filter(({ from, to }) => to === from + 1)
  const over = lanesOf(passages.filter(({ from, to }) => to > from + 1))
  const under = lanesOf(passages.filter(({ from, to }) => to <= from))
  const lefts = [MARGIN]
  for (let place = 0; place < count; place++) {
    const onward = straight.find(({ from }) => from === place)
    lefts.push(lefts[place] + widths[place] + GAP + (onward ? labelWidthOf(onward) : 0))
  }
  const depthOf = (lanes: Map<Passage, number>): number => LANE * Math.max(0, ...lanes.values())
  const top = MARGIN + Math.max(depthOf(over), 12)
  const bottom = top + height

  /** The ends on one side of a card are spread along it, in an order that keeps nested routes from crossing. */
  function endOf(lanes: Map<Passage, number>, passage: Passage, end: 'from' | 'to'): number {
    const place = passage[end]
    const ends = [...lanes].flatMap(([other, lane]) =>
      (['from', 'to'] as const).flatMap((which) => {
        if (other[which] !== place) return []
        const far = other[which === 'from' ? 'to' : 'from']
        const side = far === place ? (which === 'from' ? 0.1 : -0.1) : Math.sign(far - place)
        return { other, which, order: side / lane }
      }),
    )
    const at = ends
      .sort((a, b) => a.order - b.order)
      .findIndex(({ other, which }) => other === passage && which === end)
    return Math.round(lefts[place] + (widths[place] * (at + 1)) / (ends.length + 1))
  }

  const bent = (lanes: Map<Passage, number>, edge: number, way: number): Route[] =>
    [...lanes].map(([passage, lane]) => {
      const [from, to, y] = [
        endOf(lanes, passage, 'from'),
        endOf(lanes, passage, 'to'),
        edge + way * lane * LANE,
      ]
      const label = { x: (from + to) / 2, y, width: Math.max(Math.abs(to - from) - 20, LABEL.widest) }
      return {
        passage,
        points: [
          [from, edge],
          [from, y],
          [to, y],
          [to, edge],
        ],
        label,
        isStraight: false,
      }
    })
  const across = straight.map((passage): Route => {
    const [from, to, y] = [lefts[passage.from] + widths[passage.from], lefts[passage.to], top + height / 2]
    return {
      passage,
      points: [
        [from, y],
        [to, y],
      ],
      label: { x: (from + to) / 2 - 3, y, width: to - from - 20 },
      isStraight: true,
    }
  })
  return {
    width: lefts[count] + WIN_WIDTH + MARGIN,
    height: bottom + depthOf(under) + MARGIN + 2,
    cards: lefts.map((left, place) => ({ left, top, width: widths[place], height })),
    routes: [...across, ...bent(over, top, -1), ...bent(under, bottom, 1)],
  }
}

function cardWidthOf(lines: string[]): number {
  // The lines under the name have an icon, and smaller letters.
  const wanted =
    CARD.padding +
    Math.max(...lines.map(({ length }, at) => (at === 0 ? LETTER * length + 4 : 20 + (LETTER - 1) * length)))
  return Math.min(CARD.widest, Math.max(CARD.narrowest, wanted))
}

function labelWidthOf({ carries, isReached }: Passage): number {
  const letters = Math.max(0, ...(isReached ? carries : [NEVER_REACHED]).map((line) => line.length))
  return letters === 0
    ? 0
    : Math.min(LABEL.widest, (isReached ? LABEL.padding : 12) + (LETTER - 1) * letters + 4)
}

/** Lanes count from 1. Short routes take the inner ones, and two share a lane only if they do not overlap. */
function lanesOf(passages: Passage[]): Map<Passage, number> {
  const spanOf = ({ from, to }: Passage): [number, number] => [Math.min(from, to), Math.max(from, to)]
  const lengthOf = ({ from, to }: Passage): number => Math.abs(to - from)
  const lanes = new Map<Passage, number>()
  for (const passage of passages.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const [start, end] = spanOf(passage)
    const inside = [...lanes].filter(([other]) => {
      const [from, to] = spanOf(other)
      return from === to ? start <= from && from <= end : from < end && start < to
    })
    lanes.set(passage, 1 + Math.max(0, ...inside.map(([, lane]) => lane)))
  }
  return lanes
}
