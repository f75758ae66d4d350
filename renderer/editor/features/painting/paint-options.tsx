import { Brush, PaintBucket, Plus, SquareDashed, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { PAINTED_ROLES, type PaintedRole } from '../../../../core/level/painting/volumes.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Legend } from '../../../ui/legend.tsx'
import { useDerived } from '../../../ui/store.ts'
import { useEditor } from '../../document/editor-context.ts'
import { useTool } from '../../viewport/tools/tool.ts'
import {
  BRUSH_SIZES,
  brushSize,
  isPainting,
  paintChoice,
  slowFill,
  type PaintMethod,
} from './paint-settings.ts'

const ROLE_NAMES: Record<PaintedRole, string> = { safe: 'Safe', hazard: 'Hazard', trigger: 'Trigger' }
const METHODS: [PaintMethod, string, LucideIcon][] = [
  ['brush', 'Round brush', Brush],
  ['box', 'Box of floor', SquareDashed],
  ['fill', 'Fill the connected floor', PaintBucket],
]

export function PaintOptions(): ReactNode {
  const editor = useEditor()
  const { role, method } = paintChoice.useState()
  const size = brushSize.useValue()
  const isEraser = useTool()?.id === 'erase'
  return (
    <>
      {PAINTED_ROLES.map((type) => (
        <button
          key={type}
          type="button"
          className="icon-button labelled"
          aria-pressed={type === role}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => paintChoice.of(editor).setState({ role: type })}
        >
          <span className="swatch" style={{ background: COLOURS[type] }} />
          {ROLE_NAMES[type]}
        </button>
      ))}
      {METHODS.map(([type, label, icon]) => (
        <IconButton
          key={type}
          icon={icon}
          label={label}
          pressed={type === method}
          onClick={() => paintChoice.of(editor).setState({ method: type })}
        />
      ))}
      {method === 'brush' && (
        <label className="row" title="- and =, or Shift with the wheel">
          <input
            type="range"
            aria-label="Brush size"
            style={{ width: 80 }}
            {...BRUSH_SIZES}
            step={0.25}
            value={size}
            onChange={({ target }) => brushSize.set(Number(target.value))}
          />
          <span style={{ minWidth: 46 }}>{size} m</span>
        </label>
      )}
      {!isEraser && (
        <IconButton
          icon={Plus}
          label="New volume"
          description="Paint is added to the selected volume. This starts another."
          onClick={() => editor.select([])}
        />
      )}
    </>
  )
}

export function FillProgress(): ReactNode {
  const { filling } = slowFill.useState()
  if (!filling) return null
  return (
    <div className="card row" style={{ pointerEvents: 'auto' }}>
      Following the floor: {Math.round(filling.area)} m² so far
      <Button onClick={filling.cancel}>Cancel</Button>
    </div>
  )
}

export function PaintLegend(): ReactNode {
  const editor = useEditor()
  const { role } = paintChoice.useState()
  if (!useDerived(() => isPainting(editor))) return null
  return (
    <div className="card">
      <Legend
        entries={[
          [`${ROLE_NAMES[role]} volume`, COLOURS[role]],
          ['Crossed: the player cannot stand here', COLOURS.problem],
        ]}
      />
    </div>
  )
}
