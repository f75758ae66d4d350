import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { sizeOf } from '../../../../core/geometry/bounds.ts'
import { METRES_PER_UNIT, type AssetInfo, type ImportOptions } from '../../../../core/level/asset.ts'
import { withFields } from '../../../../core/level/edits/objects.ts'
import { FieldRow } from '../../workbench/forms/fields.tsx'
import { Button } from '../../../ui/button.tsx'

type Unit = keyof typeof METRES_PER_UNIT

const UNIT_NAMES: Record<Unit, string> = {
  m: 'Metres',
  cm: 'Centimetres',
  mm: 'Millimetres',
  in: 'Inches',
  ft: 'Feet',
}

interface Props {
  info: AssetInfo | undefined
  options: ImportOptions
  onChange: (options: ImportOptions) => void
}

export function describeSize({ bounds }: AssetInfo): string {
  return `${sizeOf(bounds)
    .map((side) => side.toLocaleString('en', { maximumSignificantDigits: 3 }))
    .join(' × ')} m`
}

/** How a file's numbers are read, and what size that makes it. */
export function ReadingFields({ info, options, onChange }: Props): ReactNode {
  const set = (fields: ImportOptions): void => onChange(withFields(options, fields))
  const suggestion = info?.suggestion
  return (
    <>
      <FieldRow label="Size" description="Width, height and depth.">
        {info ? describeSize(info) : '…'}
      </FieldRow>
      <FieldRow label="Triangles">{info?.triangles.toLocaleString('en') ?? '…'}</FieldRow>
      <FieldRow label="Unit" description="What one unit in the file is.">
        <select
          className="input"
          aria-label="Unit"
          value={options.unit ?? ''}
          onChange={(event) => set({ unit: (event.target.value || undefined) as Unit | undefined })}
        >
          <option value="">{info && !options.unit ? describeOwnUnit(info) : "The file's own"}</option>
          {Object.entries(UNIT_NAMES).map(([unit, name]) => (
            <option key={unit} value={unit}>
              {name}
            </option>
          ))}
        </select>
      </FieldRow>
      <FieldRow label="Up axis" description="Change this if it lies on its side.">
        <select
          className="input"
          aria-label="Up axis"
          value={options.up ?? ''}
          onChange={(event) => set({ up: (event.target.value || undefined) as ImportOptions['up'] })}
        >
          <option value="">
            {info && !options.up
              ? `${info.reading.up.toUpperCase()} ${whence(info.reading.upDeclared)}`
              : "The file's own"}
          </option>
          <option value="y">Y</option>
          <option value="z">Z</option>
        </select>
      </FieldRow>
      {suggestion && (
        <div className="asset-advice" role="status">
          <TriangleAlert className="warning" />
          <p>{suggestion.reason}</p>
          <Button onClick={() => set({ unit: suggestion.unit })}>
            Read it as {UNIT_NAMES[suggestion.unit].toLowerCase()}
          </Button>
        </div>
      )}
    </>
  )
}

const whence = (declared: boolean): string => (declared ? '(from the file)' : '(assumed)')

function describeOwnUnit({ reading: { metresPerUnit, unitDeclared } }: AssetInfo): string {
  const unit = (Object.keys(UNIT_NAMES) as Unit[]).find(
    (each) => Math.abs(METRES_PER_UNIT[each] / metresPerUnit - 1) < 1e-4,
  )
  return `${unit ? UNIT_NAMES[unit] : `${metresPerUnit} m`} ${whence(unitDeclared)}`
}
