import {
  ArrowDownToLine,
  ClipboardPaste,
  Copy,
  CopyPlus,
  Crosshair,
  Layers2,
  Magnet,
  Repeat,
  RotateCcw,
  RotateCw,
  Scissors,
  Trash2,
} from 'lucide-react'
import { hasSelection } from '../../document/editor.ts'
import { deleteSelection } from '../../document/organise.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { toolInHand } from '../../viewport/tools/tool-host.ts'
import { targetsInSight } from '../../viewport/tools/selecting.ts'
import {
  angleStep,
  changeGrid,
  snapsToGrid,
  snapsToSurfaces,
  snapsToVertices,
  usesLocalAxes,
} from '../../viewport/tools/snap-settings.ts'
import { toggling, type Action, type LevelAction } from '../../workbench/actions/action.ts'
import { alignToGrid, dropToFloor, duplicate, nudge, repeat, turn, type Nudge } from './arranging.ts'
import { copy, cut, paste } from './clipboard.ts'

const NUDGE_KEYS: [Nudge, string][] = [
  ['left', 'ArrowLeft'],
  ['right', 'ArrowRight'],
  ['away', 'ArrowUp'],
  ['nearer', 'ArrowDown'],
  ['up', 'PageUp'],
  ['down', 'PageDown'],
]

const onSelection = { enabled: hasSelection, context: true }

const editActions: Action[] = [
  { id: 'edit.cut', label: 'Cut', icon: Scissors, keys: ['Mod+X'], order: 100, ...onSelection, run: cut },
  { id: 'edit.copy', label: 'Copy', icon: Copy, keys: ['Mod+C'], order: 101, ...onSelection, run: copy },
  {
    id: 'edit.paste',
    label: 'Paste',
    icon: ClipboardPaste,
    keys: ['Mod+V'],
    order: 102,
    context: true,
    run: (editor) => paste(editor, false),
  },
  {
    id: 'edit.paste-in-place',
    label: 'Paste in place',
    keys: ['Mod+Shift+V'],
    order: 103,
    run: (editor) => paste(editor, true),
  },
  {
    id: 'edit.duplicate',
    label: 'Duplicate',
    icon: CopyPlus,
    keys: ['Mod+D'],
    order: 104,
    ...onSelection,
    run: (editor) => duplicate(editor),
  },
  {
    id: 'edit.repeat',
    label: 'Repeat',
    description: 'Another copy, moved and turned as the last one was.',
    icon: Repeat,
    keys: ['Shift+D'],
    order: 105,
    ...onSelection,
    run: (editor) => repeat(viewportOf(editor)),
  },
  {
    id: 'edit.delete',
    label: 'Delete',
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    order: 106,
    ...onSelection,
    enabled: (editor) => hasSelection(editor) || toolInHand(editor)?.remove !== undefined,
    run: (editor) => toolInHand(editor)?.remove?.() || deleteSelection(editor),
  },
  {
    id: 'edit.select-all',
    label: 'Select all',
    keys: ['Mod+A'],
    order: 200,
    run: (editor) => editor.select(targetsInSight(viewportOf(editor))),
  },
]

const objectActions: Action[] = [
  {
    id: 'object.drop',
    label: 'Drop to floor',
    icon: ArrowDownToLine,
    keys: ['End'],
    order: 110,
    ...onSelection,
    run: (editor) => dropToFloor(viewportOf(editor)),
  },
  {
    id: 'object.align',
    label: 'Align to grid',
    keys: ['Shift+End'],
    order: 111,
    enabled: hasSelection,
    run: (editor) => alignToGrid(viewportOf(editor)),
  },
  {
    id: 'object.turn-left',
    label: 'Quarter turn left',
    icon: RotateCcw,
    keys: [','],
    order: 112,
    enabled: hasSelection,
    run: (editor) => turn(viewportOf(editor), 90),
  },
  {
    id: 'object.turn-right',
    label: 'Quarter turn right',
    icon: RotateCw,
    keys: ['.'],
    order: 113,
    enabled: hasSelection,
    run: (editor) => turn(viewportOf(editor), -90),
  },
]

const keyActions: LevelAction[] = [
  {
    id: 'object.step-left',
    label: 'Turn left by the angle step',
    keys: ['Shift+,'],
    run: (editor) => turn(viewportOf(editor), angleStep.get()),
  },
  {
    id: 'object.step-right',
    label: 'Turn right by the angle step',
    keys: ['Shift+.'],
    run: (editor) => turn(viewportOf(editor), -angleStep.get()),
  },
  ...NUDGE_KEYS.flatMap(([way, key]): LevelAction[] => [
    {
      id: `object.nudge-${way}`,
      label: `Nudge ${way}`,
      keys: [key],
      run: (editor) => nudge(viewportOf(editor), way),
    },
    {
      id: `object.nudge-${way}-finely`,
      label: `Nudge ${way} finely`,
      keys: [`Shift+${key}`],
      run: (editor) => nudge(viewportOf(editor), way, 0.1),
    },
  ]),
]

const snapActions: Action[] = [
  {
    id: 'snap.grid',
    label: 'Snap to the grid',
    description: 'Also snaps angles. Holding Ctrl does the opposite.',
    icon: Magnet,
    keys: ['Y'],
    toolbar: 'options',
    ...toggling(snapsToGrid),
  },
  {
    id: 'snap.surfaces',
    label: 'Snap to surfaces',
    description: 'What you drag by its body rests on whatever is under the pointer.',
    icon: Layers2,
    keys: ['Shift+Y'],
    toolbar: 'options',
    ...toggling(snapsToSurfaces),
  },
  {
    id: 'snap.vertices',
    label: 'Snap to vertices',
    description: 'Drag an object by one of its corners on to a corner of another.',
    icon: Crosshair,
    keys: ['G'],
    toolbar: 'options',
    ...toggling(snapsToVertices),
  },
  { id: 'snap.local-axes', label: 'Local axes', keys: ['T'], ...toggling(usesLocalAxes) },
  { id: 'snap.finer', label: 'Finer grid', keys: ['['], run: () => changeGrid(-1) },
  { id: 'snap.coarser', label: 'Coarser grid', keys: [']'], run: () => changeGrid(1) },
]

export const placingActions: Action[] = [
  ...editActions.map((action): Action => ({ ...action, menu: 'Edit' })),
  ...objectActions.map((action): Action => ({ ...action, menu: 'Object' })),
  ...keyActions.map((action): Action => ({ ...action, order: 150, repeats: true, enabled: hasSelection })),
  ...snapActions.map((action): Action => ({ ...action, menu: 'Edit', order: 500 })),
]
