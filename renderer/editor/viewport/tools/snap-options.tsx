import type { ReactNode } from 'react'
import type { Setting } from '../../backend/settings.ts'
import { ANGLE_STEPS, angleStep, GRID_SIZES, gridSize, usesLocalAxes } from './snap-settings.ts'

interface StepChoiceProps {
  label: string
  setting: Setting<number>
  steps: number[]
  unit: string
  title: string
}

function StepChoice({ label, setting, steps, unit, title }: StepChoiceProps): ReactNode {
  return (
    <label className="row" title={title}>
      <span className="quiet">{label}</span>
      <select
        className="input"
        value={setting.useValue()}
        onChange={({ target }) => setting.set(Number(target.value))}
      >
        {steps.map((step) => (
          <option key={step} value={step}>
            {step}
            {unit}
          </option>
        ))}
      </select>
    </label>
  )
}

export function GridChoice(): ReactNode {
  return <StepChoice label="Grid" setting={gridSize} steps={GRID_SIZES} unit=" m" title="[ and ] change it" />
}

export function Tick({
  label,
  setting,
  title,
}: {
  label: string
  setting: Setting<boolean>
  title: string
}): ReactNode {
  return (
    <label className="row" title={title}>
      <input
        type="checkbox"
        checked={setting.useValue()}
        onChange={({ target }) => setting.set(target.checked)}
      />
      {label}
    </label>
  )
}

export function PlacingOptions(): ReactNode {
  return (
    <>
      <GridChoice />
      <StepChoice label="Angle" setting={angleStep} steps={ANGLE_STEPS} unit="°" title="Turns snap to this" />
      <Tick label="Local axes" setting={usesLocalAxes} title="The gizmo turns with the object (T)" />
    </>
  )
}
