import { Footprints, List, Save } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { findingsOn } from '../../../../core/plan/notes.ts'
import { PALETTES } from '../../../../core/plan/palette.ts'
import type { Storey } from '../../../../core/plan/plan.ts'
import { legendOf } from '../../../../core/plan/sheet.ts'
import { heightText } from '../../../../core/plan/storeys.ts'
import { IconButton } from '../../../ui/button.tsx'
import { NumberField } from '../../../ui/number-field.tsx'
import { useCheck, useEditor, useEditorState } from '../../document/editor-context.ts'
import { useViewport } from '../../viewport/level-viewport.ts'
import { useView } from '../../viewport/view-settings.ts'
import { ActionButton } from '../../workbench/actions/action-controls.tsx'
import { theme } from '../../workbench/preferences.ts'
import { planAction, showStorey } from './open-plan.ts'
import { paintPlan } from './paint-plan.ts'
import { PlanDrawing } from './plan-drawing.ts'
import { planState, showLegend, showWalkthrough } from './plan-state.ts'
import { savePlan } from './save-plan.ts'
import './plan.css'

function usePlanDrawing(): PlanDrawing | undefined {
  const drawing = useView((state) => state.drawing)
  const editing = useEditorState((state) => state.mode === 'editing')
  return editing && drawing instanceof PlanDrawing ? drawing : undefined
}

function usePalette(): typeof PALETTES.light {
  return PALETTES[theme.useValue() === 'light' ? 'light' : 'dark']
}

/** The plan lies over the canvas, which goes on taking the pointer. */
export function PlanOverlay(): ReactNode {
  const viewport = useViewport()
  const drawing = usePlanDrawing()
  const element = useRef<SVGSVGElement>(null)
  const { paper } = usePalette()
  const name = planState.useState(({ plan }) => plan?.storey.name)
  const fault = planState.useState((state) => state.fault)
  useEffect(() => {
    if (!drawing || !element.current) return
    const painting = new AbortController()
    paintPlan(viewport, drawing, [...element.current.children], painting.signal)
    return () => painting.abort()
  }, [viewport, drawing])
  if (!drawing) return null
  return (
    <>
      <svg
        ref={element}
        className="plan"
        role="img"
        aria-label={`Plan: ${name ?? ''}`}
        style={{ background: paper }}
      >
        <g />
        <g />
      </svg>
      {(fault !== undefined || name === undefined) && (
        <p className="card viewport-message" role="status">
          {fault === undefined ? 'Drawing the plan…' : `The plan could not be drawn. ${fault}`}
        </p>
      )}
    </>
  )
}

/** The way into the plan and, once it is open, its controls. */
export function PlanBar(): ReactNode {
  const drawing = usePlanDrawing()
  if (!useEditorState((state) => state.mode === 'editing')) return null
  return (
    <div className="viewport-bar row plan-bar">
      {drawing && <PlanControls />}
      <ActionButton action={planAction} />
    </div>
  )
}

function PlanControls(): ReactNode {
  const editor = useEditor()
  const viewport = useViewport()
  const { plan, storeys } = planState.useState()
  const findings = useCheck((state) => state.findings)
  const [walkthrough, legend] = [showWalkthrough.useValue(), showLegend.useValue()]
  if (!plan) return null
  const { storey } = plan
  const listed = [storey, ...storeys.filter(({ floor }) => floor !== storey.floor)].sort(
    (a, b) => b.floor - a.floor,
  )
  function titleOf(each: Storey): string {
    const count = findingsOn(each, { findings }).filter(({ hue }) => hue === 'problem').length
    return count === 0 ? each.name : `${each.name} (${count} ${count === 1 ? 'problem' : 'problems'})`
  }
  return (
    <>
      <select
        className="input"
        aria-label="Storey"
        title={`Cut at ${heightText(storey.cut)}`}
        value={storey.floor}
        onChange={(event) => {
          showStorey(editor, Number(event.target.value))
          viewport.canvas.focus()
        }}
      >
        {listed.map((each) => (
          <option key={each.floor} value={each.floor}>
            {titleOf(each)}
          </option>
        ))}
      </select>
      <span
        className="plan-height"
        title="The height of the floor. Type another to start a new storey there."
      >
        <NumberField
          label="Floor height"
          unit="m"
          step={0.5}
          value={storey.floor}
          onChange={(floor) => showStorey(editor, floor)}
        />
      </span>
      <IconButton
        icon={Footprints}
        label="Walkthrough"
        pressed={walkthrough}
        onClick={() => showWalkthrough.set(!walkthrough)}
      />
      <IconButton icon={List} label="Legend" pressed={legend} onClick={() => showLegend.set(!legend)} />
      <IconButton
        icon={Save}
        label="Save as SVG"
        onClick={() => void savePlan(editor).catch(editor.reportError)}
      />
    </>
  )
}

export function PlanLegend(): ReactNode {
  const drawing = usePlanDrawing()
  const plan = planState.useState((state) => state.plan)
  const palette = usePalette()
  if (!showLegend.useValue() || !drawing || !plan) return null
  return (
    <ul className="viewport-bar plan-legend" aria-label="Legend of the plan">
      {legendOf(plan, {}, palette).map(({ text, mark }) => (
        <li key={text}>
          <svg viewBox="-10 -9 20 18" aria-hidden dangerouslySetInnerHTML={{ __html: mark([0, 0]).text }} />
          {text}
        </li>
      ))}
    </ul>
  )
}
