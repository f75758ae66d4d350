import { useState, type ReactNode } from 'react'
import { NumberField } from '../../ui/number-field.tsx'
import { useViewport } from './level-viewport.ts'

/** Sets the height of the section plane. */
export function SectionSlider({ height }: { height: number }): ReactNode {
  const viewport = useViewport()
  const setSection = (section: number): void => viewport.store.setState({ section })
  const [{ min, max }] = useState(() => viewport.level.boundsOf())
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
