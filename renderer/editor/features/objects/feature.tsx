import {
  Component,
  Eye,
  EyeOff,
  Group,
  Lightbulb,
  LocateFixed,
  Lock,
  PackageOpen,
  ScanEye,
  Spotlight,
  Ungroup,
  Volume2,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { childOf, listNode, variantOf } from '../../../../core/level/schema/tree.ts'
import { childrenOf, findObject } from '../../../../core/level/structure.ts'
import { useEditorState } from '../../document/editor-context.ts'
import { hasSelection } from '../../document/editor.ts'
import { toggleIsolation } from '../../document/isolation.ts'
import { setFlag, unpackSelection } from '../../document/organise.ts'
import { ROLE_TYPES, roleLook } from '../../document/roles/roles.ts'
import { Shortcut } from '../../workbench/actions/action-controls.tsx'
import type { Action } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { addPreset } from './add-object.ts'
import { groupSelection, instantiateSelection, toggleFlag, ungroupSelection } from './organise.ts'
import { MARKER, POINT_LIGHT, presetOf, SOUND, SPOT_LIGHT, type Preset } from './presets.ts'

function adding(
  preset: Preset,
  label: string,
  icon: LucideIcon,
  order: number,
  description?: string,
): Action {
  return {
    id: `add.${preset.id}`,
    label,
    description,
    icon,
    menu: 'Add',
    order,
    run: (editor) => addPreset(editor, preset, label),
  }
}

const SECTIONS = { layout: 400, puzzle: 500 }

const addActions: Action[] = [
  ...ROLE_TYPES.flatMap((type) => {
    const { preset, icon } = roleLook({ type })
    const { title = type, description } = variantOf(childOf(listNode('objects'), {}, 'role'), { type })
    return preset ? adding(presetOf(type, preset), title, icon, SECTIONS[preset.section], description) : []
  }),
  adding(POINT_LIGHT, 'Point light', Lightbulb, 600),
  adding(SPOT_LIGHT, 'Spot light', Spotlight, 600),
  adding(SOUND, 'Sound', Volume2, 600),
  adding(MARKER, 'Marker', LocateFixed, 600, 'A named place, such as where a teleporter leads.'),
]

const onSelection = { menu: 'Object', context: true, enabled: hasSelection } as const

const organiseActions: Action[] = [
  {
    ...onSelection,
    id: 'object.group',
    label: 'Group',
    icon: Group,
    keys: ['Mod+G'],
    order: 300,
    run: groupSelection,
  },
  {
    ...onSelection,
    id: 'object.ungroup',
    label: 'Ungroup',
    icon: Ungroup,
    keys: ['Mod+Shift+G'],
    order: 301,
    enabled: (editor) => editor.selection.some((id) => childrenOf(editor.level, id).length > 0),
    run: ungroupSelection,
  },
  {
    ...onSelection,
    id: 'object.instantiate',
    label: 'Make a prefab instance',
    description: 'A copy that follows every change to the original.',
    icon: Component,
    keys: ['Mod+Shift+D'],
    order: 302,
    run: instantiateSelection,
  },
  {
    ...onSelection,
    id: 'object.unpack',
    label: 'Unpack the instance',
    description: 'It stops following its prefab, and can be edited.',
    icon: PackageOpen,
    order: 303,
    enabled: (editor) =>
      editor.selection.some((id) => findObject(editor.level, id)?.instanceOf !== undefined),
    run: unpackSelection,
  },
  {
    ...onSelection,
    id: 'object.hide',
    label: 'Hide',
    icon: EyeOff,
    keys: ['H'],
    order: 400,
    run: (editor) => toggleFlag(editor, 'hidden'),
  },
  {
    id: 'object.unhide-all',
    label: 'Unhide all',
    icon: Eye,
    keys: ['Shift+H'],
    menu: 'Object',
    order: 401,
    run: (editor) =>
      setFlag(
        editor,
        editor.level.objects.filter(({ hidden }) => hidden).map(({ id }) => id),
        'hidden',
        false,
      ),
  },
  {
    ...onSelection,
    id: 'object.lock',
    label: 'Lock or unlock',
    icon: Lock,
    keys: ['L'],
    order: 402,
    run: (editor) => toggleFlag(editor, 'locked'),
  },
  {
    ...onSelection,
    id: 'object.isolate',
    label: 'Isolate',
    description: 'Shows only the selection.',
    icon: ScanEye,
    keys: ['I'],
    order: 403,
    enabled: (editor) => hasSelection(editor) || editor.state.setAside !== undefined,
    checked: (editor) => editor.state.setAside !== undefined,
    run: toggleIsolation,
  },
]

function IsolationNote(): ReactNode {
  const isShown = useEditorState(({ setAside, mode }) => setAside !== undefined && mode === 'editing')
  return (
    isShown && (
      <p className="card">
        Isolated. <Shortcut of="object.isolate" /> shows everything again.
      </p>
    )
  )
}

export const feature: Feature = { actions: [...addActions, ...organiseActions], legends: [IsolationNote] }
