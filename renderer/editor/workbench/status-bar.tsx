import type { ReactNode } from 'react'
import { contributed } from './feature.ts'
import { useEditor } from '../document/editor.ts'
import { useFlight } from '../viewport/camera-controls.ts'
import { useTool } from '../viewport/tool.ts'
import { flySpeed } from '../viewport/view-settings.ts'

export function StatusBar(): ReactNode {
  const selected = useEditor((state) => state.selection.length)
  const objects = useEditor((state) => state.document.level.objects.length)
  return (
    <footer className="status-bar">
      <Hint />
      {contributed('statusItems').map((Item, index) => (
        <Item key={index} />
      ))}
      <span>
        {selected > 0 && `${selected.toLocaleString('en')} of `}
        {objects.toLocaleString('en')} {objects === 1 ? 'object' : 'objects'}
      </span>
    </footer>
  )
}

function Hint(): ReactNode {
  const walking = useEditor((state) => state.mode === 'walking')
  const flying = useFlight((state) => state.flying)
  const speed = flySpeed.useValue()
  const toolId = useTool((state) => state.id)
  const hint = walking
    ? 'Walking. Esc returns to editing.'
    : flying
      ? `Flying at ${Number(speed.toPrecision(2))} m/s. W A S D move, Q and E go down and up, Shift hurries, the wheel sets the speed.`
      : contributed('tools').find(({ id }) => id === toolId)?.hint
  return (
    <span className="grow clip" title={hint}>
      {hint}
    </span>
  )
}
