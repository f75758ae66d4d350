import { SquareTerminal } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { ConsolePanel, ErrorBadge } from './console-panel.tsx'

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
}
