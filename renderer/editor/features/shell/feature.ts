import { Expand, Redo2, Undo2 } from 'lucide-react'
import { hasSelection, type Editor } from '../../document/editor.ts'
import { canRedo, canUndo, redo, undo } from '../../document/game/game-history.ts'
import { cancelTool } from '../../viewport/tools/tool-host.ts'
import { chooseTool, toolIdOf, USUAL_TOOL } from '../../viewport/tools/tool.ts'
import type { Feature } from '../../workbench/feature.ts'
import { resetLayout, toggleFullViewport } from '../../workbench/layout.ts'
import { feedNativeMenu } from '../../workbench/native-menu.ts'
import { theme } from '../../workbench/preferences.ts'

/** Each press lets go of one thing more: the drag, the tool, the selection. */
function backOut(editor: Editor): void {
  if (cancelTool(editor)) return
  const isForPlacing = [USUAL_TOOL, 'rotate', 'scale'].includes(toolIdOf(editor))
  if (isForPlacing && hasSelection(editor)) editor.select([])
  else chooseTool(editor, USUAL_TOOL)
}

function applyTheme(): void {
  document.documentElement.dataset.theme = theme.get()
}

export const feature: Feature = {
  actions: [
    {
      id: 'edit.undo',
      label: 'Undo',
      icon: Undo2,
      keys: ['Mod+Z'],
      menu: 'Edit',
      toolbar: 'history',
      order: 0,
      whileTyping: 'settled',
      repeats: true,
      enabled: canUndo,
      run: undo,
    },
    {
      id: 'edit.redo',
      label: 'Redo',
      icon: Redo2,
      keys: ['Mod+Shift+Z', 'Mod+Y'],
      menu: 'Edit',
      toolbar: 'history',
      order: 1,
      whileTyping: 'settled',
      repeats: true,
      enabled: canRedo,
      run: redo,
    },
    { id: 'edit.back-out', label: 'Cancel, or select nothing', keys: ['Escape'], order: 290, run: backOut },
    {
      id: 'view.full-viewport',
      label: 'Viewport only',
      icon: Expand,
      keys: ['Shift+F11'],
      menu: 'View',
      order: 800,
      during: 'level',
      run: toggleFullViewport,
    },
    {
      id: 'view.reset-layout',
      label: 'Reset the panels',
      menu: 'View',
      order: 801,
      during: 'level',
      run: resetLayout,
    },
    {
      id: 'view.light-theme',
      label: 'Light theme',
      menu: 'View',
      order: 802,
      during: 'always',
      checked: () => theme.get() === 'light',
      run: () => theme.set(theme.get() === 'light' ? 'dark' : 'light'),
    },
  ],
  start() {
    applyTheme()
    theme.subscribe(applyTheme)
    feedNativeMenu()
  },
  loaded: (editor) => editor.onDiskChange('files-changed', (paths) => editor.assets.filesChanged(paths)),
}
