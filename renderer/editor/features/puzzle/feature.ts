import { Puzzle } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { PuzzlePanel } from './puzzle-panel.tsx'

export const feature: Feature = {
  panels: [{ id: 'puzzle', title: 'Puzzle', icon: Puzzle, area: 'right', order: 5, Content: PuzzlePanel }],
}
