import { Code2, FilePlus2 } from 'lucide-react'
import type { Editor } from '../../document/editor.ts'
import { walk } from '../../viewport/walk/walk-state.ts'
import type { Feature } from '../../workbench/feature.ts'
import { showPanel } from '../../workbench/layout.ts'
import { revealScript, shownScript } from '../../workbench/open-script.ts'
import { CodePanel } from './code-panel.tsx'
import { HandlersSection } from './handlers-section.tsx'
import { newScript } from './script-commands.tsx'

function goToCode(editor: Editor): void {
  if (document.pointerLockElement) walk.of(editor).getState().game?.intend('free-mouse')
  const path = shownScript(editor)
  if (path === undefined) showPanel(editor, 'code')
  else revealScript(editor, path)
}

export const feature: Feature = {
  panels: [{ id: 'code', title: 'Code', icon: Code2, area: 'bottom', order: 10, Content: CodePanel }],
  roleSections: [HandlersSection],
  actions: [
    {
      id: 'code.new',
      label: 'Script…',
      icon: FilePlus2,
      menu: 'Add',
      order: 900,
      during: 'level',
      run: newScript,
    },
    {
      id: 'code.edit',
      label: 'Go to the code',
      description: 'Puts the cursor in the script, even during a walk.',
      icon: Code2,
      keys: ['Mod+E'],
      menu: 'View',
      order: 690,
      during: 'level',
      run: goToCode,
    },
  ],
}
