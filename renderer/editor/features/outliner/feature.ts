import { ListTree, TextCursorInput } from 'lucide-react'
import type { Editor } from '../../document/editor.ts'
import type { Feature } from '../../workbench/feature.ts'
import { showPanel } from '../../workbench/layout.ts'
import { OutlinerPanel } from './outliner-panel.tsx'
import { outliner } from './outliner-state.ts'

function startRenaming(editor: Editor): void {
  showPanel(editor, 'outliner')
  outliner.of(editor).setState({ renaming: editor.selection[0], search: '' })
}

export const feature: Feature = {
  panels: [
    { id: 'outliner', title: 'Outliner', icon: ListTree, area: 'left', order: 0, Content: OutlinerPanel },
  ],
  actions: [
    {
      id: 'object.rename',
      label: 'Rename',
      icon: TextCursorInput,
      keys: ['F2'],
      menu: 'Object',
      context: true,
      order: 299,
      enabled: (editor) => editor.selection.length === 1,
      run: startRenaming,
    },
  ],
}
