import { FileClock, FilePlus, FolderOpen, History, Layers, Map as MapIcon, Save, X } from 'lucide-react'
import type { NewLevelJob } from '../../../../main/jobs/kinds/new-level.ts'
import type { Action } from '../../workbench/actions/action.ts'
import { runJob } from '../../backend/client.ts'
import type { Feature } from '../../workbench/feature.ts'
import { useEditor } from '../../document/editor.ts'
import { notifyAll } from '../../../ui/notices.ts'
import { BackendBanner, DropHint } from './banners.tsx'
import { listenForDrops } from './dropping.ts'
import { filterFor } from './file-kinds.ts'
import { inTurn } from './in-turn.ts'
import { keepJournal } from './journal.ts'
import { chooseSample, openOtherLevel, openRecent, restoreBackup } from './level-lists.tsx'
import { closeLevel, newLevel, pickAndOpen, registerOpener } from './opening.ts'
import { followOutsideChanges } from './outside-changes.ts'
import { save, saveAs } from './saving.ts'
import { start } from './start.ts'
import { Welcome } from './welcome.tsx'
import { guardWindow } from './window.ts'
import { WorkDialog } from './with-progress.tsx'

const isOnDisk = (): boolean => useEditor.getState().project?.path !== undefined

const FILE_ACTIONS: Action[] = [
  {
    id: 'file.new',
    label: 'New level',
    icon: FilePlus,
    keys: ['Mod+N'],
    order: 0,
    during: 'always',
    run: newLevel,
  },
  {
    id: 'file.open',
    label: 'Open…',
    icon: FolderOpen,
    keys: ['Mod+O'],
    order: 10,
    during: 'always',
    run: pickAndOpen,
  },
  {
    id: 'file.recent',
    label: 'Open recent…',
    icon: History,
    keys: ['Mod+Shift+O'],
    order: 20,
    during: 'always',
    run: openRecent,
  },
  {
    id: 'file.sample',
    label: 'Open a sample…',
    icon: MapIcon,
    order: 30,
    during: 'always',
    run: chooseSample,
  },
  {
    id: 'file.levels',
    label: 'Levels in this project…',
    icon: Layers,
    order: 40,
    enabled: isOnDisk,
    run: openOtherLevel,
  },
  {
    id: 'file.save',
    label: 'Save',
    icon: Save,
    keys: ['Mod+S'],
    order: 100,
    during: 'level',
    run: () => save(),
  },
  { id: 'file.save-as', label: 'Save as…', keys: ['Mod+Shift+S'], order: 110, run: saveAs },
  {
    id: 'file.backups',
    label: 'Restore a backup…',
    icon: FileClock,
    order: 120,
    enabled: isOnDisk,
    run: restoreBackup,
  },
  { id: 'file.close', label: 'Close level', icon: X, keys: ['Mod+W'], order: 800, run: closeLevel },
]

export const feature: Feature = {
  actions: FILE_ACTIONS.map((action) => ({
    ...action,
    menu: 'File',
    whileTyping: true,
    run: () => inTurn(action.run),
  })),
  dialogs: [WorkDialog, BackendBanner, DropHint],
  welcome: [Welcome],
  start() {
    registerOpener({
      filter: () => filterFor('mesh'),
      async fill(projectId, path, watching) {
        const { level, notes } = await runJob<NewLevelJob>('new-level', { projectId, path }, watching)
        notifyAll(notes, 'warning')
        return { level, scripts: {} }
      },
    })
    guardWindow()
    keepJournal()
    followOutsideChanges()
    listenForDrops()
    start()
  },
}
