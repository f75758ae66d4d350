import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { hasNestedPrefabs } from '../../../../core/level/edits/nested-prefabs.ts'
import { findObjects } from '../../../../core/level/structure.ts'
import { useEditor, useEditorState, useLevel } from '../../document/editor-context.ts'
import { childBinding } from '../../workbench/forms/binding.ts'
import { Fields, Section } from '../../workbench/forms/fields.tsx'
import { bindLevel } from '../../workbench/forms/level-bindings.ts'
import { LightingSection } from './lighting-section.tsx'
import { ObjectInspector } from './object-inspector.tsx'
import { PlayerPresetChoice } from './player-preset.tsx'

export function InspectorPanel(): ReactNode {
  const objects = useEditorState(
    useShallow(({ document, selection }) => findObjects(document.level, selection)),
  )
  const walking = useEditorState((state) => state.mode === 'walking')
  return (
    // A click elsewhere takes the focus before it changes the selection, so typed text reaches the object it was meant for.
    <div className="panel-body" inert={walking} style={{ opacity: walking ? 0.5 : 1 }}>
      {objects.length > 0 ? <ObjectInspector objects={objects} /> : <LevelInspector />}
    </div>
  )
}

function LevelInspector(): ReactNode {
  const editor = useEditor()
  const binding = bindLevel(editor, useLevel())
  return (
    <>
      <Section title="Level">
        <p className="form-note">Select an object to edit it here.</p>
        <Fields binding={binding} only={['name', 'objective', 'outOfWorld']} />
      </Section>
      <Section title="Player" aside={<PlayerPresetChoice />}>
        <Fields binding={childBinding(binding, 'player')} />
      </Section>
      <LightingSection />
      {hasNestedPrefabs(editor.level) && (
        <Section title="Prefabs">
          <Fields binding={binding} only={['separateNested']} />
        </Section>
      )}
      {editor.level.solutions?.length ? (
        <Section title="Check">
          <Fields binding={binding} only={['solutions']} />
        </Section>
      ) : null}
    </>
  )
}
