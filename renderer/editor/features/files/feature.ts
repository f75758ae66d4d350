import {
  FileClock,
  FilePlus,
  FolderOpen,
  History,
  Layers,
  Map as MapIcon,
  Route,
  Save,
  X,
} from 'lucide-react'
import type { NewLevelJob } from '../../../../main/jobs/kinds/new-level.ts'
import { notifyAll, reportError } from '../../../ui/notices.ts'
import { runJob } from '../../backend/client.ts'
import { filterFor } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import type { Action } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { closeLevel, newGame, newLevel, pickAndOpen, type Opener } from '../../workbench/files/opening.ts'
import { save, saveAs } from '../../workbench/files/saving.ts'
import { WorkDialog } from '../../workbench/files/with-progress.tsx'
import { BackendBanner, DropHint } from './banners.tsx'
import { listenForDrops } from './dropping.ts'
import { followGameOnDisk } from './game-on-disk.ts'
import { journalGame, journalLevel } from './journal.ts'
import { chooseSample, openOtherLevel, openRecent, restoreBackup } from './level-lists.tsx'
import { followOutsideChanges } from './outside-changes.ts'
import { mentionUnsavedWork } from './recovery.ts'
import { start, useStarting } from './start.ts'
import { Welcome } from './welcome.tsx'
import { guardWindow, showInTitle } from './window.ts'

const isOnDisk = ({ project }: Editor): boolean => project.path !== undefined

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
  { id: 'file.new-game', label: 'New game…', icon: Route, order: 1, during: 'always', run: newGame },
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
    run: (editor) => save(editor),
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
  { id: 'file.close', label: 'Close', icon: X, keys: ['Mod+W'], order: 800, run: closeLevel },
]

/** An action on a level is dropped if that has closed by its turn. */
function takingTurns(action: Action): Action {
  return action.during === 'always'
    ? { ...action, run: () => inTurn(action.run) }
    : { ...action, run: (editor) => inTurn(() => editor.closed.aborted || action.run(editor)) }
}

const meshOpener: Opener = {
  filter: () => filterFor('mesh'),
  async fill(projectId, path, watching) {
    const { level, notes } = await runJob<NewLevelJob>('new-level', { projectId, path }, watching)
    notifyAll(notes, 'warning')
    return { level, scripts: {} }
  },
}

export const feature: Feature = {
  actions: FILE_ACTIONS.map((action) => takingTurns({ ...action, menu: 'File', whileTyping: true })),
  dialogs: [WorkDialog, BackendBanner, DropHint],
  welcome: [Welcome],
  openers: [meshOpener],
  start() {
    guardWindow()
    listenForDrops()
    start()
  },
  gameOpened(game) {
    journalGame(game)
    followGameOnDisk(game)
    if (!useStarting.getState().isStarting) mentionUnsavedWork(game.project).catch(reportError)
  },
  loaded(editor) {
    journalLevel(editor)
    followOutsideChanges(editor)
  },
  opened(editor) {
    editor.whileShown((hidden) => showInTitle(editor, hidden))
    if (!useStarting.getState().isStarting)
      mentionUnsavedWork(editor.project, editor).catch(editor.reportError)
  },
}
