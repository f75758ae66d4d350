import type { Point2 } from '../geometry/polygon.ts'
import { annotate, NOTE_SIZE, signOf, type Annotations, type Badge, type Label } from './annotate.ts'
import { overlap } from './labels.ts'
import { markup, type Markup } from './markup.ts'
import { findingsOn, GROUND_KINDS, groundOn, routeOn, stepsOn, type Notes } from './notes.ts'
import { mix, type Palette } from './palette.ts'
import {
  arrowHead,
  drawBadge,
  drawGlyph,
  drawNumber,
  drawStroke,
  drawText,
  FONT,
  hatching,
  pathData,
} from './pens.ts'
import {
  apart,
  between,
  middleOf,
  rectangleRound,
  type Figure,
  type Line,
  type Plan,
  type Rectangle,
  type Surface,
} from './plan.ts'

import { LIGHT } from './signs.ts'

/** How a plan lies on a page. */
export interface View {
  /** Pixels to a metre. */
  scale: number
  /** The point of the level at the page's origin. */
  origin: Point2
  /** What is wholly off this is left out. */
  page: Rectangle
  palette: Palette
}

export interface Drawing extends Annotations {
  svg: Markup
}

/** Pixels between the arrows along the walkthrough. */
const ARROWS = 70

/** North, which is -Z, is up. Lines and letters have the same weight at any scale. */
export function drawPlan(plan: Plan, notes: Notes, { scale, origin, page, palette }: View): Drawing {
  const { storey } = plan
  const point = ([x, z]: Point2): Point2 => [(x - origin[0]) * scale, (z - origin[1]) * scale]
  const onPage = (lines: Line[]): Line[] =>
    lines.map((line) => line.map(point)).filter((line) => overlap(page, rectangleRound(line, 2)))
  const area = (lines: Line[]): string => pathData(onPage(lines), 'z')

  const figures = plan.figures.map((figure): Figure => ({
    ...figure,
    at: point(figure.at),
    within: figure.within?.map(point),
    strokes: figure.strokes.flatMap(({ pen, points }) =>
      onPage([points]).map((line) => ({ pen, points: line })),
    ),
  }))
  const strokesOf = (figure: Figure): Markup[] =>
    figure.strokes.map((stroke) => drawStroke(stroke, signOf(figure)?.hue ?? 'ink', palette))
  const symbols = (wanted: (figure: Figure) => boolean): Markup[] =>
    figures.filter((figure) => figure.rise === undefined && wanted(figure)).flatMap(strokesOf)
  const isFlight = ({ kind }: Figure): boolean => kind === 'flight'
  const isOverWalls = (figure: Figure): boolean => signOf(figure)?.drawn === 'leaf' || figure.kind === 'prop'

  const [filled, mass, lines] = [plan.walls.filled, plan.walls.mass, plan.walls.lines].map(onPage)
  const pins = [...findingsOn(storey, notes), ...stepsOn(storey, notes)].map((pin) => ({
    ...pin,
    at: point(pin.at),
  }))
  const route = onPage(routeOn(storey, notes))
  const annotations = annotate(figures, pins, { filled, lines: [...lines, ...route] }, page)
  const { coverage } = notes
  const ground = [
    ...plan.surfaces.map((surface) => ({
      rise: surface.rise,
      svg: [drawSurface(surface, area(surface.region), palette)],
    })),
    // A volume lies over the floor that it is painted on, but under a bridge that crosses it.
    ...figures.flatMap((figure) =>
      figure.rise === undefined ? [] : { rise: figure.rise + 0.1, svg: strokesOf(figure) },
    ),
  ].sort((a, b) => a.rise - b.rise)

  const svg = markup`<g fill="none" stroke-linejoin="round" stroke-linecap="round" font-family="${FONT}">
<path class="below" d="${area(plan.below.filled)}${pathData(onPage(plan.below.lines))}" stroke="${palette.faint}"/>
<g class="floors">${ground.flatMap((layer) => layer.svg)}</g>
<g class="flights">${symbols(isFlight)}</g>
<g class="ground">${coverage && GROUND_KINDS.map(({ kind, hue }) => markup`<path d="${area(groundOn(storey, coverage, kind))}" fill="${palette[hue]}" fill-opacity="${hue === 'reachable' ? 0.22 : 0.55}"/>`)}</g>
<g class="fittings" stroke="${palette.wall}"><path d="${area(plan.fittings.filled)}" fill="${palette.fitting}"/><path d="${pathData(onPage(plan.fittings.lines))}"/></g>
<g class="objects">${symbols((figure) => !isFlight(figure) && !isOverWalls(figure))}</g>
<g class="walls" stroke="${palette.wall}"><path d="${pathData(lines)}" stroke-width="${Math.min(3, Math.max(1.2, 0.12 * scale)).toFixed(1)}"/><path d="${pathData(filled, 'z')}" fill="${palette.wall}" stroke-width=".6" stroke-linejoin="miter"/><path d="${pathData(mass, 'z')}" fill="${mix(palette.paper, palette.wall, 0.12)}" stroke="none"/><path d="${hatching(mass, page, (origin[0] + origin[1]) * scale)}" stroke-width=".6" stroke-opacity=".6"/></g>
<g class="doors">${symbols(isOverWalls)}</g>
<g class="walkthrough" stroke="${palette.route}" stroke-width="1.4" opacity=".8"><path d="${pathData(route)}"/><path d="${route.map(arrowsAlong).join('')}"/></g>
<g class="lights">${annotations.lights.map(({ at }) => drawGlyph(at, LIGHT, palette.fine))}</g>
<g class="signs">${annotations.badges.map((badge) => drawLeader(badge, palette))}${annotations.badges.map((badge) => ('pin' in badge ? drawNumber(badge.at, badge.pin, palette) : drawBadge(badge.at, badge.glyph, badge.hue, palette)))}</g>
<g class="names">${annotations.labels.map((label) => drawLabel(label, palette))}</g>
</g>`
  return { svg, ...annotations }
}

function drawSurface({ rise, sloped, outside }: Surface, data: string, palette: Palette): Markup {
  if (!data) return markup``
  const share = Math.abs(rise) / (Math.abs(rise) + (rise < 0 ? 2.5 : 0.9))
  const fill = outside
    ? palette.outside
    : mix(palette.floor, rise < 0 ? palette.sunken : palette.raised, share)
  const edge = outside
    ? mix(fill, palette.faint, sloped ? 0.4 : 1)
    : mix(fill, palette.fine, sloped ? 0.25 : 0.85)
  return markup`<path d="${data}" fill="${fill}" stroke="${edge}" stroke-width=".7"/>`
}

function drawLeader(badge: Badge, palette: Palette): Markup {
  if (badge.at === badge.spot) return markup``
  const colour = palette['pin' in badge ? badge.pin.hue : badge.hue]
  return markup`<path d="${pathData([[badge.spot, badge.at]])}" stroke="${colour}" stroke-width=".8"/>`
}

function drawLabel({ text, note, box, size, hue, strong }: Label, palette: Palette): Markup {
  const [x] = middleOf(box)
  const halo = palette.floor
  const name = drawText([x, box.min[1] + 1 + size / 2], text, {
    size,
    colour: palette[hue],
    weight: strong ? 600 : 400,
    halo,
  })
  if (note === undefined) return name
  return markup`${name}${drawText([x, box.max[1] - 1 - NOTE_SIZE / 2], note, { size: NOTE_SIZE, colour: palette.quiet, halo })}`
}

function arrowsAlong(line: Line): string {
  let data = ''
  let next = ARROWS / 2
  for (let at = 1; at < line.length; at++) {
    const [from, to] = [line[at - 1], line[at]]
    const length = apart(from, to)
    for (; next < length; next += ARROWS) data += arrowHead(from, between(from, to, next / length), 5)
    next -= length
  }
  return data
}
