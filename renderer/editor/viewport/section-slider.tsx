import { useState, type ReactNode } from 'react'
import { NumberField } from '../../ui/number-field.tsx'
import { theViewport } from './the-viewport.ts'
import { useView } from './view-settings.ts'

const setSection = (section: number): void => useView.setState({ section })

/** Sets the height of the section plane. */
export function SectionSlider({ height }: { height: number }): ReactNode {
  const [{ min, max }] = useState(() => theViewport().level.boundsOf())
  return (
    <div className="viewport-bar row">
      Section at
      <input
        type="range"
        aria-label="Section height slider"
        min={Math.floor(Math.min(min.y, height))}
        max={Math.ceil(Math.max(max.y, height))}
        step={0.05}
        value={height}
        onChange={(event) => setSection(event.target.valueAsNumber)}
      />
      <span style={{ width: 64 }}>
        <NumberField label="Section height" unit="m" value={height} onChange={setSection} />
      </span>
    </div>
  )
}
