import type { ReactNode } from 'react'
import { paintFace } from '../../../../core/level/edits/materials.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { Fold, useFolds } from '../../../ui/fold.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { childBinding, wordsOf } from '../../workbench/forms/binding.ts'
import { Section } from '../../workbench/forms/fields.tsx'
import { bindObjects } from '../../workbench/forms/level-bindings.ts'
import { MaterialFields } from '../../workbench/forms/material-fields.tsx'
import { nameOf } from './material-name.ts'
import { Swatch } from './swatch.tsx'

/** The faces of the selected object that have materials of their own. */
export function FacesSection({ objects }: { objects: LevelObject[] }): ReactNode {
  const editor = useEditor()
  const folds = useFolds<string>()
  const [{ id, faces }] = objects
  if (objects.length > 1 || !faces?.length) return null
  const binding = childBinding(bindObjects(editor, objects), 'faces')
  return (
    <Section title="Faces">
      {faces.map(({ name, material }, index) => (
        <Fold
          key={name}
          noun="face's material"
          summary={
            <>
              <Swatch material={material} /> {wordsOf(name)}: {nameOf(material)}
            </>
          }
          {...folds.propsOf(name)}
          onRemove={() =>
            editor.edit("Remove a face's material", (level) => paintFace(level, id, name, undefined))
          }
        >
          <MaterialFields binding={childBinding(childBinding(binding, index), 'material')} />
        </Fold>
      ))}
    </Section>
  )
}
