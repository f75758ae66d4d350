import { Package } from 'lucide-react'
import type { OpenPackageJob } from '../../../../main/jobs/kinds/open-package.ts'
import { runJob } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import type { Feature } from '../../workbench/feature.ts'
import { showLevelDialog } from '../../workbench/level-dialog.tsx'
import { PACKAGE_FILTER } from './choices.ts'
import { ExportDialog } from './export-dialog.tsx'
import { playPackage } from './play-package.tsx'

async function exportLevel(editor: Editor): Promise<void> {
  const toPlay = await showLevelDialog<string>(editor, (close) => <ExportDialog close={close} />)
  if (toPlay !== undefined) await playPackage(toPlay)
}

export const feature: Feature = {
  actions: [
    {
      id: 'file.export',
      label: 'Export',
      description: 'Checks the level or its game, and writes a package, a GLB or a web site.',
      icon: Package,
      keys: ['Mod+Shift+E'],
      menu: 'File',
      toolbar: 'play',
      order: 300,
      whileTyping: true,
      run: exportLevel,
    },
  ],
  openers: [
    {
      filter: () => PACKAGE_FILTER,
      fill: (projectId, path, watching) =>
        runJob<OpenPackageJob>('open-package', { projectId, path }, watching),
    },
  ],
}
