import { ImagePlus } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { paintObjects } from '../../../../core/level/edits/materials.ts'
import { materialsOf } from '../../../../core/level/materials/coats.ts'
import { PRESET_NAMES } from '../../../../core/level/materials/presets.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { Material } from '../../../../core/level/schema/material.ts'
import { findObjects, withDescendants } from '../../../../core/level/structure.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { bringIntoProject } from '../../backend/assets.ts'
import { filterFor } from '../../backend/file-kinds.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { chooseTool } from '../../viewport/tools/tool.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { Section } from '../../workbench/forms/fields.tsx'
import { MaterialFields } from '../../workbench/forms/material-fields.tsx'
import { bindBrush, brush, MATERIAL_TOOL } from './brush.ts'
import { materialFromImages } from './from-images.ts'
import { nameOf } from './material-name.ts'
import { Swatch } from './swatch.tsx'

const BUILT_IN: Material[] = [...PRESET_NAMES.map((preset) => ({ preset })), {}]
const MOST_SHOWN = 48

const keyOf = (material: Material): string => JSON.stringify(Object.entries(material).sort())

export function Palette(): ReactNode {
  const editor = useEditor()
  const objects = useEditorState(
    ({ document, gestureStart }) => (gestureStart?.document ?? document).level.objects,
  )
  const hasSelection = useEditorState(({ selection }) => selection.length > 0)
  const material = brush.useState((state) => state.material)
  const used = useMemo(() => usedIn(objects), [objects])
  const addImages = (
    <IconButton
      icon={ImagePlus}
      label="Make a material from images…"
      description="Pick a texture, along with its normal and roughness maps if it has any."
      onClick={() => void pickImages(editor).catch(editor.reportError)}
    />
  )
  return (
    <div className="material-palette">
      <Section title="Built in">
        <Swatches materials={BUILT_IN} />
      </Section>
      <Section title="In this level" aside={addImages}>
        <Swatches materials={used} />
        {used.length === 0 && <p className="form-note">Your own images and tints appear here once used.</p>}
      </Section>
      <Section title="In the hand" aside={<Swatch material={material} />}>
        <MaterialFields binding={bindBrush(editor, material)} />
        <Button disabled={!hasSelection} onClick={() => paintSelection(editor)}>
          Apply to the selection
        </Button>
      </Section>
    </div>
  )
}

function Swatches({ materials }: { materials: Material[] }): ReactNode {
  const editor = useEditor()
  const held = keyOf(brush.useState((state) => state.material))
  return (
    <div className="material-tiles">
      {materials.map((material) => (
        <button
          key={keyOf(material)}
          type="button"
          className="material-tile"
          title={nameOf(material)}
          aria-pressed={keyOf(material) === held}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => takeUp(editor, material)}
        >
          <Swatch material={material} />
          <span className="clip">{nameOf(material)}</span>
        </button>
      ))}
    </div>
  )
}

function takeUp(editor: Editor, material: Material): void {
  brush.of(editor).setState({ material })
  chooseTool(editor, MATERIAL_TOOL)
}

async function pickImages(editor: Editor): Promise<void> {
  const picked = await pickFiles({
    title: 'Choose the images',
    filters: [filterFor('image')],
    multiple: true,
  })
  const paths: string[] = []
  for (const path of picked) paths.push(await bringIntoProject(editor.project.id, path))
  if (paths.length > 0) takeUp(editor, materialFromImages(paths))
}

/** The most used first. */
function usedIn(objects: Level['objects']): Material[] {
  const counts = new Map<string, { material: Material; count: number }>()
  for (const material of objects.flatMap(materialsOf)) {
    const key = keyOf(material)
    counts.set(key, { material, count: (counts.get(key)?.count ?? 0) + 1 })
  }
  for (const material of BUILT_IN) counts.delete(keyOf(material))
  const sorted = [...counts.values()].sort((a, b) => b.count - a.count)
  return sorted.slice(0, MOST_SHOWN).map(({ material }) => material)
}

export function paintSelection(editor: Editor): void {
  const { material } = brush.of(editor).getState()
  const ids = findObjects(editor.level, [...withDescendants(editor.level, editor.selection)])
    .filter(({ shape, role }) => shape && traitsOf(role).seen)
    .map(({ id }) => id)
  if (ids.length === 0)
    editor.notify('Nothing selected has a shape of its own to paint. An instance follows its prefab.')
  else editor.edit(`Apply ${nameOf(material)}`, (level) => paintObjects(level, ids, material))
}
