import type { ReactNode } from 'react'
import { FieldRow } from '../../workbench/forms/fields.tsx'
import { fieldOfView, graphicsQuality, invertLook, mouseSpeed, theme } from '../../workbench/preferences.ts'
import type { Setting } from '../../backend/settings.ts'
import { machineQuality, QUALITY_NAMES } from '../../../scene/quality.ts'
import { wordsOf } from '../../workbench/forms/binding.ts'
import { Dialog } from '../../../ui/dialog.tsx'
import { NumberField } from '../../../ui/number-field.tsx'
import { flySpeed } from '../../viewport/view-settings.ts'

export function SettingsDialog({ close }: { close: () => void }): ReactNode {
  return (
    <Dialog title="Settings" onClose={close}>
      <div className="column">
        <FieldRow label="Theme">
          <select
            className="input"
            aria-label="Theme"
            value={theme.useValue()}
            onChange={(event) => theme.set(event.target.value === 'light' ? 'light' : 'dark')}
          >
            <option value="dark">Dark</option>
            <option value="light">Light</option>
          </select>
        </FieldRow>
        <FieldRow
          label="Graphics"
          description="Low has coarser shadows, fewer lamps at once, and no ambient occlusion or bloom."
        >
          <select
            className="input"
            aria-label="Graphics"
            value={graphicsQuality.useValue()}
            onChange={(event) => graphicsQuality.set(event.target.value)}
          >
            <option value="auto">Automatic ({machineQuality()})</option>
            {QUALITY_NAMES.map((name) => (
              <option key={name} value={name}>
                {wordsOf(name)}
              </option>
            ))}
          </select>
        </FieldRow>
        <Amount label="Mouse speed" setting={mouseSpeed} unit="×" min={0.1} max={4} step={0.05} />
        <FieldRow label="Inverted look" description="Moving the mouse forward looks down.">
          <input
            type="checkbox"
            aria-label="Inverted look"
            checked={invertLook.useValue()}
            onChange={(event) => invertLook.set(event.target.checked)}
          />
        </FieldRow>
        <Amount label="Field of view" setting={fieldOfView} unit="°" min={40} max={110} step={1} />
        <Amount label="Flying speed" setting={flySpeed} unit="m/s" min={0.5} max={100} step={0.5} />
      </div>
    </Dialog>
  )
}

interface AmountProps {
  label: string
  setting: Setting<number>
  unit: string
  min: number
  max: number
  step: number
}

function Amount({ label, setting, unit, ...range }: AmountProps): ReactNode {
  const value = setting.useValue()
  return (
    <FieldRow label={label}>
      <input
        className="grow"
        type="range"
        aria-label={`${label} slider`}
        {...range}
        value={value}
        onChange={(event) => setting.set(event.target.valueAsNumber)}
      />
      <span style={{ width: 76, marginLeft: 6 }}>
        <NumberField label={label} unit={unit} {...range} value={value} onChange={setting.set} />
      </span>
    </FieldRow>
  )
}
