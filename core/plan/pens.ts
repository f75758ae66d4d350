import { edgesRound } from '../geometry/exact-hull.ts'
import type { Point2 } from '../geometry/polygon.ts'
import { markup, type Markup } from './markup.ts'
import { mix, type Hue, type Palette } from './palette.ts'
import { apart, between, type Line, type Rectangle, type Region, type Stroke } from './plan.ts'

// All here is in pixels, and styled by attributes, which every reader of SVG knows.

const HATCH = 9
export const BADGE = 7.5
export const FONT = "'Inter Variable', Inter, 'Helvetica Neue', Arial, sans-serif"

export const tenths = (value: number): number => Math.round(value * 10) / 10 + 0

export function pathData(lines: Line[], ending: '' | 'z' = ''): string {
  let data = ''
  for (const line of lines) {
    let last = ''
    for (const [x, y] of line) {
      const point = `${tenths(x)} ${tenths(y)}`
      if (point !== last) data += `${last ? 'L' : 'M'}${point}`
      last = point
    }
    if (last) data += ending
  }
  return data
}

export function drawStroke({ pen, points }: Stroke, hue: Hue, palette: Palette): Markup {
  const colour = palette[hue]
  const quiet = hue === 'ink' ? palette.fine : colour
  const open = pathData([points])
  switch (pen) {
    case 'outline':
      return markup`<path d="${open}" stroke="${colour}" stroke-width="1.2"/>`
    case 'fine':
      return markup`<path d="${open}" stroke="${quiet}" stroke-width=".8"/>`
    case 'overhead':
      return markup`<path d="${open}" stroke="${quiet}" stroke-width=".7" stroke-dasharray="3 3"/>`
    case 'arrow':
      return markup`<path d="${open}${arrowHead(points[points.length - 2], points[points.length - 1])}" stroke="${colour}" stroke-width="1.1"/>`
    case 'body':
      return markup`<path d="${open}z" fill="${mix(palette.floor, colour, hue === 'ink' ? 0.03 : 0.2)}" stroke="${colour}"/>`
    case 'solid':
      return markup`<path d="${open}z" fill="${palette.wall}"/>`
    case 'glass':
      return markup`<path d="${open}z" fill="${mix(palette.floor, colour, 0.15)}" stroke="${colour}" stroke-width=".8"/>`
    case 'zone':
      return markup`<path d="${open}z" fill="${colour}" fill-opacity=".1" stroke="${colour}" stroke-opacity=".8" stroke-dasharray="5 3"/>`
  }
}

/** Path data for slanting lines across a region, within a page. `phase` slides them, so that they can keep to the level. */
export function hatching(region: Region, page: Rectangle, phase: number): string {
  const [first, last] = [page.min[0] + page.min[1], page.max[0] + page.max[1]]
  const crossings = new Map<number, Point2[]>()
  for (const [a, b] of region.flatMap((loop) => edgesRound(loop))) {
    const [from, to] = [a[0] + a[1], b[0] + b[1]]
    const end = Math.min(last, Math.max(from, to))
    for (
      let n = Math.ceil((Math.max(first, Math.min(from, to)) + phase) / HATCH);
      n * HATCH - phase < end;
      n++
    )
      crossings.set(n, [...(crossings.get(n) ?? []), between(a, b, (n * HATCH - phase - from) / (to - from))])
  }
  const lines = [...crossings.values()].flatMap((points) =>
    points.sort((a, b) => a[0] - b[0]).flatMap((point, at) => (at % 2 ? [[points[at - 1], point]] : [])),
  )
  return pathData(lines)
}

export function arrowHead(from: Point2, tip: Point2, size = 6): string {
  const share = size / (apart(from, tip) || 1)
  const [x, y] = [(from[0] - tip[0]) * share, (from[1] - tip[1]) * share]
  const barb = (side: number): Point2 => [tip[0] + x + 0.55 * side * y, tip[1] + y - 0.55 * side * x]
  return pathData([[barb(1), tip, barb(-1)]])
}

const moveTo = ([x, y]: Point2): string => `translate(${tenths(x)} ${tenths(y)})`

export function drawBadge(at: Point2, glyph: string, hue: Hue, palette: Palette): Markup {
  return markup`<g transform="${moveTo(at)}" stroke="${palette[hue]}" stroke-width="1.1"><circle r="${BADGE}" fill="${palette.floor}"/><path d="${glyph}"/></g>`
}

export function drawGlyph(at: Point2, glyph: string, colour: string): Markup {
  return markup`<path transform="${moveTo(at)}" d="${glyph}" stroke="${colour}" stroke-width=".8"/>`
}

/** A step is a disc and a finding a diamond, so that colour is not all that tells them apart. */
export function drawNumber(
  at: Point2,
  { number, hue, filled }: { number: number; hue: Hue; filled: boolean },
  palette: Palette,
): Markup {
  const [fill, ink] = filled ? [palette[hue], palette.floor] : [palette.floor, palette[hue]]
  const paint = markup`fill="${fill}" stroke="${ink}" stroke-width="1.2"`
  const shape =
    hue === 'route'
      ? markup`<circle r="${BADGE + 0.5}" ${paint}/>`
      : markup`<path d="M0-11L11 0L0 11L-11 0z" ${paint}/>`
  return markup`<g transform="${moveTo(at)}">${shape}<text y="3.3" fill="${ink}" font-size="${number > 99 ? 7 : 9.5}" font-weight="700" text-anchor="middle">${number}</text></g>`
}

export interface Lettering {
  size: number
  colour: string
  weight?: number
  anchor?: 'start' | 'middle' | 'end'
  /** A rim that keeps it legible over lines. */
  halo?: string
}

/** `at` is on the middle of the line's height. */
export function drawText(
  [x, y]: Point2,
  text: string,
  { size, colour, weight, anchor = 'middle', halo }: Lettering,
): Markup {
  const rim = halo !== undefined && markup` stroke="${halo}" stroke-width="3" paint-order="stroke"`
  return markup`<text x="${tenths(x)}" y="${tenths(y + 0.35 * size)}" font-size="${size}" font-weight="${weight ?? 400}" text-anchor="${anchor}" fill="${colour}"${rim}>${text}</text>`
}
