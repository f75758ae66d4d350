import type { ReactNode } from 'react'
import { useEditorState } from '../document/editor-context.ts'
import { contributed } from './feature.ts'

export function StatusBar(): ReactNode {
  const selected = useEditorState((state) => state.selection.length)
  const objects = useEditorState((state) => state.document.level.objects.length)
  return (
    <footer className="status-bar">
      {contributed('hints').map((Hint, index) => (
        <Hint key={index} />
      ))}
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
