import {
  Backpack,
  BookmarkCheck,
  Footprints,
  History,
  ListVideo,
  PersonStanding,
  Play,
  RotateCcw,
  Square,
  Video,
} from 'lucide-react'
import type { Editor } from '../../document/editor.ts'
import { startOfGame } from '../../viewport/walk/origin.ts'
import {
  playSounds,
  showContacts,
  showReadout,
  showTrail,
  thirdPerson,
  walk,
} from '../../viewport/walk/walk-state.ts'
import { leaveWalk, stanceAtCamera, startWalk } from '../../viewport/walk/walking.ts'
import { toggling, type Action } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { showPanel } from '../../workbench/layout.ts'
import { keepSolution, winningWalk } from './keep-solution.ts'
import { drawContacts } from './layers/contacts.ts'
import { drawTrail } from './layers/trail.ts'
import { showWalk } from './layers/walk-view.ts'
import { StatePanel } from './panels/state-panel.tsx'
import { TimelinePanel } from './panels/timeline-panel.tsx'
import { WalkLegend, WalkOverlay } from './panels/walk-overlay.tsx'
import { openReplay, saveReplay } from './replay-files.ts'
import './walk.css'

const isWalking = (editor: Editor): boolean => walk.of(editor).getState().game !== undefined
const anyTime = { menu: 'Play', during: 'level' } as const

const actions: Action[] = [
  {
    id: 'walk.start',
    label: 'Walk',
    description: 'Plays the level from the spawn.',
    icon: Play,
    keys: ['F5'],
    ...anyTime,
    toolbar: 'play',
    order: 10,
    whileTyping: true,
    run: (editor) => startWalk(editor),
  },
  {
    id: 'walk.game',
    label: 'Walk the game',
    description: 'Plays the game from the start of its first level.',
    icon: ListVideo,
    keys: ['Alt+F5'],
    ...anyTime,
    order: 10,
    whileTyping: true,
    enabled: ({ game }) => game !== undefined,
    run: (editor) => startWalk(editor, { origin: startOfGame(editor) }),
  },
  {
    id: 'walk.from-camera',
    label: 'Walk from here',
    description: 'Plays the level from the floor under the camera.',
    icon: Video,
    keys: ['Shift+F5'],
    menu: 'Play',
    toolbar: 'play',
    order: 11,
    whileTyping: true,
    run: (editor) => startWalk(editor, { start: stanceAtCamera(editor) }),
  },
  {
    id: 'walk.stop',
    label: 'Stop walking',
    icon: Square,
    keys: ['Escape'],
    ...anyTime,
    toolbar: 'play',
    order: 12,
    enabled: ({ state }) => state.mode === 'walking',
    run: leaveWalk,
  },
  {
    id: 'walk.restart',
    label: 'Restart the walk',
    icon: RotateCcw,
    keys: ['Mod+F5'],
    ...anyTime,
    order: 13,
    enabled: isWalking,
    run: (editor) => walk.of(editor).getState().game?.restart(),
  },
  {
    id: 'walk.third-person',
    label: 'Third-person view',
    icon: PersonStanding,
    keys: ['F6'],
    ...anyTime,
    order: 400,
    ...toggling(thirdPerson),
  },
  {
    id: 'walk.contacts',
    label: 'Contacts',
    description: 'Lights up what the player touches.',
    keys: ['F7'],
    ...anyTime,
    overlay: true,
    order: 401,
    ...toggling(showContacts),
  },
  {
    id: 'walk.trail',
    label: 'Trail',
    icon: Footprints,
    ...anyTime,
    overlay: true,
    order: 402,
    ...toggling(showTrail),
  },
  { id: 'walk.readout', label: 'Read-out while walking', ...anyTime, order: 403, ...toggling(showReadout) },
  { id: 'walk.sounds', label: 'Sounds', ...anyTime, order: 404, ...toggling(playSounds) },
  { id: 'walk.open-replay', label: 'Open replay…', menu: 'Play', order: 500, run: openReplay },
  {
    id: 'walk.save-replay',
    label: 'Save replay…',
    menu: 'Play',
    order: 501,
    enabled: (editor) => walk.of(editor).getState().recording?.result !== undefined,
    run: saveReplay,
  },
  {
    id: 'walk.keep-solution',
    label: 'Keep as a solution',
    description: 'Every check then runs this winning walk.',
    icon: BookmarkCheck,
    ...anyTime,
    order: 502,
    enabled: (editor) => winningWalk(editor) !== undefined,
    run: keepSolution,
  },
]

function followEditor(editor: Editor): void {
  editor.subscribe(({ document }, before) => {
    if (document.level !== before.document.level && walk.of(editor).getState().cursor !== undefined) {
      // Doors and lifts go back to where they are being edited.
      walk.of(editor).setState({ cursor: undefined })
    }
  })
  walk.of(editor).subscribe(({ game }, before) => {
    const logic = (game ?? before.game)?.logic
    if (game !== before.game && logic && logic.items.length + logic.variables.length > 0)
      showPanel(editor, game ? 'game-state' : 'inspector')
  })
}

export const feature: Feature = {
  actions,
  panels: [
    { id: 'timeline', title: 'Timeline', icon: History, area: 'bottom', order: 40, Content: TimelinePanel },
    { id: 'game-state', title: 'State', icon: Backpack, area: 'right', order: 40, Content: StatePanel },
  ],
  layers: [showWalk, drawContacts, drawTrail],
  overlays: [WalkOverlay],
  legends: [WalkLegend],
  opened: followEditor,
}
