import { Expand, Redo2, Undo2 } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { followAssets } from '../../document/assets.ts'
import { redo, undo } from '../../document/editing.ts'
import { hasSelection, select, useEditor } from '../../document/editor.ts'
import { theme } from '../../workbench/preferences.ts'
import { cancelTool } from '../../viewport/tool-host.ts'
import { chooseTool, USUAL_TOOL, useTool } from '../../viewport/tool.ts'
import { resetLayout, toggleFullViewport } from '../../workbench/layout.ts'
import { feedNativeMenu } from '../../workbench/native-menu.ts'

/** Each press lets go of one thing more: the drag, the tool, the selection. */
function backOut(): void {
  if (cancelTool()) return
  const isForPlacing = [USUAL_TOOL, 'rotate', 'scale'].includes(useTool.getState().id)
  if (isForPlacing && hasSelection()) select([])
  else chooseTool(USUAL_TOOL)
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
      repeats: true,
      enabled: () => useEditor.getState().history.done > 0 || useEditor.getState().gestureStart !== undefined,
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
      repeats: true,
      enabled: () => useEditor.getState().history.done < useEditor.getState().history.steps.length,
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
    followAssets()
    feedNativeMenu()
  },
}
