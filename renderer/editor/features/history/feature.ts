import { History } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { HistoryPanel } from './history-panel.tsx'

export const feature: Feature = {
  panels: [{ id: 'history', title: 'History', icon: History, area: 'left', order: 1, Content: HistoryPanel }],
}
