import type { Point2 } from '../geometry/polygon.ts'
import { signOf } from './annotate.ts'
import { drawPlan } from './draw.ts'
import { shortened, widthOf } from './labels.ts'
import { markup, type Markup } from './markup.ts'
import { findingsOn, GROUND_KINDS, stepsOn, type Notes } from './notes.ts'
import { mix, PRINT, type Palette } from './palette.ts'
import { drawBadge, drawGlyph, drawNumber, drawStroke, drawText, FONT, hatching, pathData } from './pens.ts'
import { middleOf, rectangleRound, type Line, type Plan } from './plan.ts'
import { LIGHT, LOCK } from './signs.ts'
import { heightText } from './storeys.ts'

// All here is in pixels.
const MARGIN = 24
/** Round the plan, for the names of what stands at its edge. */
const PADDING = 56
const COLUMN = 260
const ROW = 21
const TITLE_BLOCK = 132
const LARGEST: Point2 = [1500, 1100]
const SMALLEST: Point2 = [480, 360]
const MOST_SCALE = 60
const MOST_LISTED = 30

interface Row {
  text: string
  /** With none, the row is a heading. */
  mark?: (at: Point2) => Markup
}

/** A round length, in metres, that takes up at most so many pixels. */
export function roundLength(scale: number, most: number): number {
  let power = 0.001
  while (power * 10 * scale <= most) power *= 10
  return Number((([5, 2].find((times) => times * power * scale <= most) ?? 1) * power).toPrecision(1))
}

/** A whole SVG document: the plan, its legend, findings and steps, and a title block with a scale bar. */
export function planSheet(plan: Plan, notes: Notes, title: string): Markup {
  const palette = PRINT
  const { frame, storey } = plan
  const sides = [0, 1].map((axis) => frame.max[axis] - frame.min[axis])
  const scale = Math.min(MOST_SCALE, ...sides.map((side, axis) => LARGEST[axis] / side))
  const rows = rowsOf(plan, notes, palette)
  const width = Math.ceil(Math.max(SMALLEST[0], sides[0] * scale + 2 * PADDING))
  const height = Math.ceil(
    Math.max(SMALLEST[1], sides[1] * scale + 2 * PADDING, (rows.length + 1) * ROW + TITLE_BLOCK),
  )
  const [x, z] = middleOf(frame)
  const origin: Point2 = [x - width / 2 / scale, z - height / 2 / scale]
  const { svg } = drawPlan(plan, notes, {
    scale,
    origin,
    palette,
    page: { min: [0, 0], max: [width, height] },
  })

  const text = (at: Point2, words: string, size: number, weight = 400, colour = palette.ink): Markup =>
    drawText(at, fitted(words, size, COLUMN - at[0] - 8), { size, colour, weight, anchor: 'start' })
  const listed = rows.map(({ text: words, mark }, at) => {
    const y = (at + 1) * ROW
    return mark ? markup`${mark([28, y])}${text([46, y], words, 11)}` : text([16, y + 2], words, 11, 700)
  })
  const top = height - TITLE_BLOCK
  const [across, down] = [width + COLUMN + 2 * MARGIN, height + 2 * MARGIN]
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" role="img" font-family="${FONT}">
<title>${title}: ${storey.name}</title>
<rect width="${across}" height="${down}" fill="${palette.paper}"/>
<svg x="${MARGIN}" y="${MARGIN}" width="${width}" height="${height}">${svg}</svg>
<g transform="translate(${MARGIN + width} ${MARGIN})" fill="none" stroke-linejoin="round" stroke-linecap="round">
${listed}
${text([16, top + 24], title, 16, 700)}
${text([16, top + 46], storey.name, 13, 600)}
${text([16, top + 65], `Floor ${heightText(storey.floor)}, cut at ${heightText(storey.cut)}`, 10.5, 400, palette.quiet)}
${scaleBar([20, top + 94], scale, 160, palette)}
<g transform="translate(${COLUMN - 28} ${top + 100})"><path d="M0-16L6 4L0 0L-6 4z" fill="${palette.ink}"/>${drawText([0, 13], '−Z', { size: 9.5, colour: palette.quiet })}</g>
<path d="M${-width} 0H${COLUMN}V${height}H${-width}zM0 0V${height}M0 ${top}H${COLUMN}" stroke="${palette.ink}" stroke-linejoin="miter"/>
</g>
</svg>
`
}

export function scaleBar([x, y]: Point2, scale: number, most: number, palette: Palette): Markup {
  const metres = roundLength(scale, most)
  const parts = String(metres).includes('2') ? 4 : 5
  const part = (metres * scale) / parts
  const blocks = Array.from({ length: parts }, (_, at) => {
    const data = pathData([box([x + (at + 0.5) * part, y + 2.5], part / 2, 2.5)], 'z')
    return markup`<path d="${data}" fill="${at % 2 ? palette.floor : palette.ink}" stroke="${palette.ink}" stroke-width=".8"/>`
  })
  const lettering = { size: 10, colour: palette.ink }
  return markup`<g class="scale-bar">${blocks}${drawText([x, y + 16], '0', lettering)}${drawText([x + metres * scale, y + 16], `${metres} m`, lettering)}</g>`
}

function box([x, y]: Point2, across: number, down: number): Line {
  return [
    [x - across, y - down],
    [x + across, y - down],
    [x + across, y + down],
    [x - across, y + down],
  ]
}

function fitted(text: string, size: number, room: number): string {
  let most = 60
  while (most > 2 && widthOf(shortened(text, most), size) * 0.92 > room) most--
  return shortened(text, most)
}

function rowsOf(plan: Plan, notes: Notes, palette: Palette): Row[] {
  const lists = [
    ['Problems', findingsOn(plan.storey, notes)],
    ['Walkthrough', stepsOn(plan.storey, notes)],
  ] as const
  return [
    { text: 'Legend' },
    ...legendOf(plan, notes, palette),
    ...lists.flatMap(([heading, pins]): Row[] => [
      ...(pins.length > 0 ? [{ text: heading }] : []),
      ...pins
        .slice(0, MOST_LISTED)
        .map((pin) => ({ text: pin.text, mark: (at: Point2) => drawNumber(at, pin, palette) })),
      ...(pins.length > MOST_LISTED
        ? [{ text: `and ${pins.length - MOST_LISTED} more`, mark: () => markup`` }]
        : []),
    ]),
  ]
}

/** Only what is on this plan. Each mark fits in 20 by 16. */
export function legendOf(
  { figures, surfaces, walls, fittings }: Plan,
  { coverage }: Notes,
  palette: Palette,
): Required<Row>[] {
  const rows = new Map<string, Required<Row>['mark']>()
  const swatch = (text: string, fill: string, edge = palette.fine): void =>
    void rows.set(
      text,
      (at) =>
        markup`<path d="${pathData([box(at, 9, 5)], 'z')}" fill="${fill}" stroke="${edge}" stroke-width=".7"/>`,
    )
  swatch('Wall, cut', palette.wall, palette.wall)
  if (walls.mass.length > 0)
    rows.set('Solid mass, cut', (at) => {
      const outline = box(at, 9, 5)
      return markup`<path d="${pathData([outline], 'z')}${hatching([outline], rectangleRound(outline), 0)}" fill="${mix(palette.paper, palette.wall, 0.12)}" stroke="${palette.wall}" stroke-width=".7"/>`
    })
  if (fittings.filled.length > 0) swatch('Tall furniture, cut', palette.fitting, palette.wall)
  const inside = surfaces.filter(({ outside }) => !outside)
  if (inside.some(({ rise }) => rise > 0.3))
    swatch('Above the floor', mix(palette.floor, palette.raised, 0.6))
  if (inside.some(({ rise }) => rise < -0.3))
    swatch('Below the floor', mix(palette.floor, palette.sunken, 0.5))
  if (inside.length < surfaces.length) swatch('Roof or scenery', palette.outside, palette.faint)
  if (coverage)
    for (const { title, hue } of GROUND_KINDS)
      swatch(title, mix(palette.floor, palette[hue], hue === 'reachable' ? 0.22 : 0.55))
  for (const figure of figures) {
    const sign = signOf(figure)
    if (figure.kind === 'light') rows.set('Light', (at) => drawGlyph(at, LIGHT, palette.fine))
    if (figure.kind === 'flight')
      rows.set('Stairs or ramp, going up', ([x, y]) =>
        drawStroke(
          {
            pen: 'arrow',
            points: [
              [x - 9, y],
              [x + 9, y],
            ],
          },
          'ink',
          palette,
        ),
      )
    if (!sign) continue
    const { title, glyph, hue, drawn } = sign
    if (figure.locked) rows.set('Locked door', (at) => drawBadge(at, LOCK, hue, palette))
    else if (glyph) rows.set(title, (at) => drawBadge(at, glyph, hue, palette))
    else if (drawn === 'glass')
      rows.set(title, (at) => drawStroke({ pen: 'glass', points: box(at, 9, 3) }, hue, palette))
  }
  return [...rows].map(([text, mark]) => ({ text, mark }))
}
