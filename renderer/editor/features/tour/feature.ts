import { GraduationCap } from 'lucide-react'
import { call } from '../../backend/client.ts'
import type { Feature } from '../../workbench/feature.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { openSample } from '../../workbench/files/opening.ts'
import { showPanel } from '../../workbench/layout.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { TOUR_LEVEL, TourCard } from './tour-card.tsx'

async function startTour(): Promise<void> {
  const sample = (await call('samples.list')).find(({ name }) => name === TOUR_LEVEL)
  if (!sample) throw new Error("The tour's level is missing from this installation.")
  inTurn(async () => {
    await openSample(sample.id)
    const editor = openEditor()
    if (!editor) return
    showPanel(editor, 'problems')
    editor.check.runNow().catch(editor.reportError)
  })
}

export const feature: Feature = {
  overlays: [TourCard],
  actions: [
    {
      id: 'help.tour',
      label: 'Tour of the checker',
      icon: GraduationCap,
      menu: 'Help',
      order: 100,
      during: 'always',
      run: startTour,
    },
  ],
}
