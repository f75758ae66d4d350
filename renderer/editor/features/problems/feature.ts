import { Diff, Footprints, LandPlot, ListChecks, RefreshCw, ShieldPlus, Wrench } from 'lucide-react'
import { checksByItself } from '../../document/check/searches.ts'
import type { Editor } from '../../document/editor.ts'
import { showCoverage, showPins } from '../../viewport/view-settings.ts'
import { toggling } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { showPanel } from '../../workbench/layout.ts'
import { CoverageLegend, drawCoverage } from './coverage-layer.tsx'
import { FindingPins } from './finding-pins.tsx'
import { checkWithMargin } from './margin.tsx'
import { leakPlugs, plugLeaks } from './plug-leaks.ts'
import { ProblemsPanel } from './problems-panel.tsx'
import { openSolution } from './solution-dialog.tsx'
import { suggestSafePoints } from './suggest-safe-points.ts'
import { ProblemCount, VerdictButton } from './verdict.tsx'

function showAndCheck(editor: Editor): Promise<void> {
  showPanel(editor, 'problems')
  return editor.check.runNow()
}

export const feature: Feature = {
  panels: [
    {
      id: 'problems',
      title: 'Problems',
      icon: ListChecks,
      area: 'bottom',
      order: -1,
      Content: ProblemsPanel,
      Badge: ProblemCount,
    },
  ],
  layers: [drawCoverage],
  overlays: [FindingPins],
  legends: [CoverageLegend],
  statusItems: [VerdictButton],
  actions: [
    {
      id: 'check.run',
      label: 'Check now',
      icon: RefreshCw,
      keys: ['F8'],
      menu: 'Play',
      order: 200,
      whileTyping: true,
      run: showAndCheck,
    },
    {
      id: 'check.automatic',
      label: 'Check after each edit',
      menu: 'Play',
      order: 201,
      ...toggling(checksByItself),
    },
    {
      id: 'check.margin',
      label: 'Check with a margin…',
      description: 'Also tries a weaker and a stronger player, as another controller might be.',
      icon: Diff,
      menu: 'Play',
      order: 201,
      run: checkWithMargin,
    },
    {
      id: 'check.solution',
      label: 'Show the solution',
      icon: Footprints,
      menu: 'Play',
      order: 202,
      enabled: (editor) => editor.check.state.result !== undefined,
      run: openSolution,
    },
    {
      id: 'check.plug-leaks',
      label: 'Plug every leak',
      icon: Wrench,
      menu: 'Play',
      order: 203,
      enabled: (editor) => leakPlugs(editor.check.state).length > 0,
      run: plugLeaks,
    },
    {
      id: 'check.suggest-safe',
      label: 'Suggest safe points',
      description: 'Paints a safe volume on sound ground before each hazard.',
      icon: ShieldPlus,
      menu: 'Play',
      order: 204,
      enabled: (editor) => editor.check.state.current,
      run: suggestSafePoints,
    },
    {
      id: 'check.coverage',
      label: 'Where the player can go',
      icon: LandPlot,
      keys: ['Shift+C'],
      menu: 'View',
      overlay: true,
      order: 202,
      during: 'level',
      ...toggling(showCoverage),
    },
    { id: 'check.pins', label: 'Problems', overlay: true, order: 310, ...toggling(showPins) },
  ],
  opened: ({ check }) => check.followEdits(),
}
