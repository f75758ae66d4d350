import { ListTree, TextCursorInput } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { showPanel } from '../../workbench/layout.ts'
import { selectedIds, useEditor } from '../../document/editor.ts'
import { OutlinerPanel } from './outliner-panel.tsx'
import { useOutliner } from './outliner-state.ts'

function startRenaming(): void {
  showPanel('outliner')
  useOutliner.setState({ renaming: selectedIds()[0], search: '' })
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
      enabled: () => selectedIds().length === 1,
      run: startRenaming,
    },
  ],
  start() {
    useEditor.subscribe(
      ({ opened }, before) => opened !== before.opened && useOutliner.setState(useOutliner.getInitialState()),
    )
  },
}
