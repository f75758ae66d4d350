import { SquareTerminal } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { useEditor } from '../../document/editor.ts'
import { onWalkLog } from '../walk/walk-log.ts'
import { ConsolePanel, ErrorBadge } from './console-panel.tsx'
import { appendLog, clearLog } from './log.ts'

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
    onWalkLog((entry) => {
      if (entry.type === 'start') clearLog()
      else appendLog({ level: entry.type, message: entry.message, file: entry.file, line: entry.line })
    })
    useEditor.subscribe(({ opened }, before) => {
      if (opened !== before.opened) clearLog()
    })
  },
}
