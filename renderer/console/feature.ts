import { SquareTerminal } from 'lucide-react'
import type { Feature } from '../features.ts'
import { useEditor } from '../state/editor.ts'
import { ConsolePanel, ErrorBadge } from './console-panel.tsx'
import { clearLog } from './log.ts'

export const feature: Feature = {
  panels: [
    {
      id: 'console',
      title: 'Console',
      icon: SquareTerminal,
      area: 'bottom',
      order: 20,
      Content: ConsolePanel,
      Badge: ErrorBadge,
    },
  ],
  start() {
    useEditor.subscribe(({ opened }, before) => {
      if (opened !== before.opened) clearLog()
    })
  },
}
