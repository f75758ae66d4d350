import type { Vector3 } from 'three'
import type { Point2 } from '../../../../core/geometry/polygon.ts'
import { drawPlan, type View } from '../../../../core/plan/draw.ts'
import { markup, type Markup } from '../../../../core/plan/markup.ts'
import { PALETTES } from '../../../../core/plan/palette.ts'
import { BADGE, pathData } from '../../../../core/plan/pens.ts'
import { roundLength, scaleBar } from '../../../../core/plan/sheet.ts'
import { withDescendants } from '../../../../core/level/structure.ts'
import { debounce } from '../../../ui/debounce.ts'
import { boxEdges } from '../../viewport/selection-boxes.ts'
import { showGrid } from '../../viewport/view-settings.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { theme } from '../../workbench/preferences.ts'
import type { PlanDrawing } from './plan-drawing.ts'
import { planSettings, planState, shownPlan } from './plan-state.ts'

/** In milliseconds. A plan that takes longer to draw is slid and scaled as the camera moves, and drawn once it rests. */
const QUICK = 10
const REST = 120
/** Pixels between grid lines at most. */
const GRID = 70
const MOST_OUTLINED = 300

/** Keeps the plan in `sheet` and the grid, selection and scale in `marks`, until the signal ends it. */
export function paintPlan(
  viewport: Viewport,
  drawing: PlanDrawing,
  [sheet, marks]: Element[],
  signal: AbortSignal,
): void {
  const { editor } = viewport
  let last: { inputs: unknown[]; view: View; took: number } | undefined
  const redrawAtRest = debounce(() => paint(true), REST, signal)

  function paint(isResting = false): void {
    const view = viewOf(viewport)
    const { plan, route } = planState.of(editor).getState()
    const { findings, result } = editor.check.state
    const inputs = [
      plan,
      route,
      findings,
      result,
      view.palette,
      ...planSettings.map((setting) => setting.get()),
    ]
    const known = last?.inputs.every((input, at) => input === inputs[at]) ? last : undefined
    const hasMoved = JSON.stringify(known?.view) !== JSON.stringify(view)
    if (known && hasMoved && known.took > QUICK && !isResting) {
      const [x, y] = onPage(view, known.view.origin)
      sheet.setAttribute('transform', `translate(${x} ${y}) scale(${view.scale / known.view.scale})`)
      redrawAtRest()
    } else if (hasMoved) {
      const started = performance.now()
      draw(view)
      last = { inputs, view, took: performance.now() - started }
    }
    const text =
      markup`${showGrid.get() && grid(view)}${selection(viewport, drawing, view)}${scaleBar([view.page.max[0] - 150, view.page.max[1] - 72], view.scale, 120, view.palette)}`
        .text
    if (text !== marked) marks.innerHTML = marked = text
  }
  let marked = ''

  function draw(view: View): void {
    const shown = shownPlan(editor)
    const drawn = shown && drawPlan(shown.plan, shown.notes, view)
    // The markup is our own, and in it users' names are escaped.
    sheet.innerHTML = drawn?.svg.text ?? ''
    sheet.removeAttribute('transform')
    const signs = [
      ...(drawn?.badges.flatMap((badge) => ('id' in badge ? badge : [])) ?? []),
      ...(drawn?.lights ?? []),
    ]
    drawing.signs = signs.map(({ id, at: [x, y] }) => ({
      id,
      at: [view.origin[0] + x / view.scale, view.origin[1] + y / view.scale],
    }))
  }

  const subscriptions = [
    viewport.beforeDraw(() => paint()),
    editor.check.store.subscribe(
      (now, before) =>
        (now.findings !== before.findings || now.result !== before.result) && viewport.redraw(),
    ),
    ...[planState.of(editor), theme, ...planSettings].map((source) => source.subscribe(viewport.redraw)),
  ]
  signal.addEventListener('abort', () => subscriptions.forEach((unsubscribe) => unsubscribe()))
  viewport.redraw()
}

function viewOf({ rig, size }: Viewport): View {
  const scale = size.y / rig.spanAt(rig.focus)
  return {
    scale,
    origin: [rig.eye.x - size.x / 2 / scale, rig.eye.z - size.y / 2 / scale],
    page: { min: [0, 0], max: [size.x, size.y] },
    palette: PALETTES[theme.get() === 'light' ? 'light' : 'dark'],
  }
}

function onPage({ origin, scale }: View, [x, z]: Point2): Point2 {
  return [(x - origin[0]) * scale, (z - origin[1]) * scale]
}

function grid({ origin, scale, page, palette }: View): Markup {
  const step = roundLength(scale, GRID) * scale
  const lines = [0, 1].map((axis) => {
    let data = ''
    for (let at = -((origin[axis] * scale) % step); at < page.max[axis]; at += step)
      data += axis === 0 ? `M${at.toFixed(1)} 0V${page.max[1]}` : `M0 ${at.toFixed(1)}H${page.max[0]}`
    return data
  })
  return markup`<path d="${lines.join('')}" stroke="${palette.fine}" stroke-opacity=".11"/>`
}

/** From the level itself, so that it keeps up with a drag even where the plan is a moment behind. */
function selection({ editor, level }: Viewport, drawing: PlanDrawing, view: View): Markup {
  const chosen = withDescendants(editor.level, editor.selection)
  const flat = ({ x, z }: Vector3): Point2 => onPage(view, [x, z])
  const outlines = editor.selection.slice(0, MOST_OUTLINED).map((id) => {
    const parts = [...withDescendants(editor.level, [id])].flatMap((member) => level.drawn.get(member) ?? [])
    const own = level.drawn.get(id)?.[0]
    const box = own && !own.localBox.isEmpty() ? own.localBox : level.boundsOf([id])
    if (box.isEmpty()) return markup``
    const ends = boxEdges(box, box === own?.localBox ? own.matrix : undefined).map(flat)
    const data = pathData(ends.flatMap((end, at) => (at % 2 ? [[ends[at - 1], end]] : [])))
    return markup`<path d="${data}" class="${parts.some((part) => drawing.shows(part)) ? 'here' : 'elsewhere'}"/>`
  })
  const rings = drawing.signs.flatMap(({ id, at }) => {
    const [x, y] = onPage(view, at)
    return chosen.has(level.find(id)?.placed.owner ?? '')
      ? markup`<circle cx="${x}" cy="${y}" r="${BADGE + 2.5}"/>`
      : []
  })
  return markup`<g class="plan-selection">${outlines}${rings}</g>`
}
