import { useEffect, useRef, type ReactNode } from 'react'
import { withDescendants } from '../../../../core/level/structure.ts'
import { defineSetting } from '../../backend/settings.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { levelAtRest } from '../../document/wires/parts.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { toolIdOf, useTool } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { arc, centreOf, linkStrokes, outlineOf, travelStrokes, type Stroke } from './strokes.ts'
import { trace } from './trace.ts'
import { choosing, wireTool } from './wire-tool.ts'
import './wiring.css'

export const showWires = defineSetting('view.wires', true)

/** From the back to the front. */
const PENS = [false, true].flatMap((strong) =>
  (['travel', 'outline', 'need', 'wire'] as const).map((style) => ({ style, strong })),
)
const KEY = { wire: 'Wire', need: 'Key, clue, condition or destination', travel: 'Travel' }
/** In CSS pixels, from the pointer to the words beside it. */
const TIP_GAP = 18
/** With less than this to its right, they go to its left. */
const TIP_ROOM = 200

/** Wires are drawn flat over the view, so that they keep their width and show through walls. */
export function WireOverlay(): ReactNode {
  const editor = useEditor()
  const svg = useRef<SVGSVGElement>(null)
  useEffect(() => (svg.current ? drawWires(viewportOf(editor), svg.current) : undefined), [editor])
  return (
    <>
      <svg ref={svg} className="wires" aria-hidden>
        {PENS.map((pen, index) => (
          <Pen key={index} {...pen} />
        ))}
      </svg>
      <Tip />
    </>
  )
}

export function WireLegend(): ReactNode {
  const inHand = useTool()?.id === wireTool.id
  if (!useEditorState(({ mode }) => mode === 'editing') || !inHand) return null
  return (
    <div className="card legend">
      {(['wire', 'need', 'travel'] as const).map((style) => (
        <span key={style} className="row">
          <svg width="26" height="10" aria-hidden>
            <Pen style={style} strong={false} lines="M0 5H20" arrows="M26 5L18 1V9Z" />
          </svg>
          {KEY[style]}
        </span>
      ))}
    </div>
  )
}

function Pen({
  style,
  strong,
  lines,
  arrows,
}: (typeof PENS)[number] & { lines?: string; arrows?: string }): ReactNode {
  return (
    <g className={`pen pen-${style}${strong ? ' strong' : ''}`}>
      <path className="pen-casing" d={lines} />
      <path className="pen-line" d={lines} />
      <path className="pen-arrows" d={arrows} />
    </g>
  )
}

function Tip(): ReactNode {
  const editor = useEditor()
  const aim = choosing.useState((state) => state.aim)
  if (!aim?.words.length) return null
  const { size } = viewportOf(editor)
  const place = {
    ...(aim.x < size.x - TIP_ROOM ? { left: aim.x + TIP_GAP } : { right: size.x - aim.x + TIP_GAP }),
    ...(aim.y < size.y * 0.7 ? { top: aim.y + TIP_GAP } : { bottom: size.y - aim.y + TIP_GAP }),
  }
  return (
    <div className={aim.refused ? 'card wire-tip refused' : 'card wire-tip'} style={place} role="status">
      {aim.words.join('\n')}
    </div>
  )
}

function drawWires(viewport: Viewport, svg: SVGSVGElement): () => void {
  const { editor } = viewport
  let settled: { inputs: unknown[]; strokes: Stroke[] } | undefined

  function levelStrokes(): Stroke[] {
    const { document, selection } = editor.state
    const all = showWires.get() || toolIdOf(editor) === wireTool.id
    // On a plan, wires from every storey would hide the drawing.
    const onlySelected = viewport.drawing !== undefined && toolIdOf(editor) !== wireTool.id
    const inputs = [viewport.level.revision, document.level, selection, all, onlySelected]
    if (!settled?.inputs.every((input, index) => input === inputs[index])) {
      const selected = withDescendants(document.level, selection)
      const links = all ? linkStrokes(viewport.level, levelAtRest(editor.state), selected) : []
      settled = {
        inputs,
        strokes: [
          ...links.filter(({ strong }) => strong || !onlySelected),
          ...travelStrokes(viewport.level, selected),
        ],
      }
    }
    return settled.strokes
  }

  function draw(): void {
    const isEditing = editor.state.mode === 'editing'
    const strokes = isEditing ? [...levelStrokes(), ...choosingStrokes(viewport)] : []
    PENS.forEach(({ style, strong }, index) => {
      const own = strokes.filter((stroke) => stroke.style === style && stroke.strong === strong)
      const { lines, arrows } = trace(own, viewport.camera, viewport.size)
      const paths = svg.children[index].children
      for (const [at, data] of [lines, lines, arrows].entries())
        if (paths[at].getAttribute('d') !== data) paths[at].setAttribute('d', data)
    })
  }

  const stops = [
    // After the frame, when the camera is where the frame had it.
    viewport.beforeDraw(() => queueMicrotask(draw)),
    choosing.of(editor).subscribe(draw),
    showWires.subscribe(draw),
    editor.subscribe(({ document }, before) => {
      if (document.level.wires !== before.document.level.wires) viewport.redraw()
    }),
  ]
  viewport.redraw()
  return () => stops.forEach((stop) => stop())
}

function choosingStrokes({ editor, level: view }: Viewport): Stroke[] {
  const { source, dials, aim } = choosing.of(editor).getState()
  const over = aim?.part === undefined ? undefined : view.find(aim.part)
  const sources = dials?.map(({ object }) => object) ?? (source === undefined ? [] : [source])
  const end = (over && centreOf(view, over.placed.id)) ?? aim?.point
  const arcs = sources.flatMap((id) => {
    const start = centreOf(view, id)
    return start && end && aim?.part !== id ? [arc('wire', start, end, true)] : []
  })
  return [...(over ? outlineOf(over, 'outline') : []), ...arcs]
}
