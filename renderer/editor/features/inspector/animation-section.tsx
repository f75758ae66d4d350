import { Play, Square } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { lineageOf } from '../../../../core/level/structure.ts'
import { isLamp, traitsOf } from '../../../../core/play/roles/roles.ts'
import { Button } from '../../../ui/button.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { childBinding, type Binding } from '../../workbench/forms/binding.ts'
import { clipsOfObject } from '../../workbench/forms/clip-control.tsx'
import { OptionalSection } from '../../workbench/forms/fields.tsx'
import { clipPreview } from './clip-preview.ts'
import './animation-section.css'

/** Only for meshes that have clips, or once had. */
export function AnimationSection({
  objects,
  binding,
}: {
  objects: LevelObject[]
  binding: Binding
}): ReactNode {
  const editor = useEditor()
  useStore(editor.assets.store)
  const playing = clipPreview.useState((state) => state.playing)
  if (!objects.every((object) => object.animation ?? clipsOfObject(editor, object).length > 0)) return null
  const [{ id, animation, collision }] = objects
  const owner = lineageOf(editor.level, id).find(({ role }) => role)
  const turns = objects.every((object) => {
    const turned = lineageOf(editor.level, object.id).find((one) => one.role ?? isLamp(one))
    return turned !== undefined && (isLamp(turned) || 'on' in (traitsOf(turned.role).events ?? {}))
  })
  const toggle = (clip: string): void =>
    clipPreview.of(editor).setState({ playing: playing?.clip === clip ? undefined : { id, clip } })
  return (
    <>
      <OptionalSection binding={childBinding(binding, 'animation')} except={turns ? [] : ['on', 'off']} />
      {animation && objects.length === 1 && (
        <div className="form-section" role="group" aria-label="Preview a clip">
          <div className="clip-previews">
            {clipsOfObject(editor, objects[0]).map(({ name }) => (
              <Button
                key={name}
                icon={playing?.clip === name ? Square : Play}
                aria-pressed={playing?.clip === name}
                onClick={() => toggle(name)}
              >
                {name}
              </Button>
            ))}
          </div>
          <p className="form-note">
            {traitsOf(owner?.role).body === 'solid' && collision !== 'none'
              ? 'Clips are only seen. A preview outlines what the player bumps into, which moves only as the role says.'
              : 'Clips are only seen. The player does not bump into this object.'}
          </p>
        </div>
      )}
    </>
  )
}
