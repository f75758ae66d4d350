import { Lamp, Moon, Sun, Sunset } from 'lucide-react'
import type { ReactNode } from 'react'
import {
  LIGHTING_PRESET_NAMES,
  LIGHTING_PRESETS,
  lightingPresetOf,
  withLightingPreset,
  type LightingPreset,
} from '../../../../core/level/lighting.ts'
import { Button } from '../../../ui/button.tsx'
import type { Editor } from '../../document/editor.ts'
import { useEditor, useLevel } from '../../document/editor-context.ts'
import type { Action } from '../../workbench/actions/action.ts'
import { childBinding } from '../../workbench/forms/binding.ts'
import { Fields, Section } from '../../workbench/forms/fields.tsx'
import { bindLevel } from '../../workbench/forms/level-bindings.ts'
import './lighting-section.css'

const ICONS = { day: Sun, dusk: Sunset, night: Moon, indoors: Lamp }

function light(editor: Editor, preset: LightingPreset): void {
  editor.edit(`Light for ${preset}`, (level) => ({
    ...level,
    lighting: withLightingPreset(level.lighting ?? {}, preset),
  }))
}

export const lightingActions: Action[] = LIGHTING_PRESET_NAMES.map((preset) => ({
  id: `lighting.${preset}`,
  label: `Lighting: ${LIGHTING_PRESETS[preset].title}`,
  icon: ICONS[preset],
  run: (editor) => light(editor, preset),
}))

export function LightingSection(): ReactNode {
  const editor = useEditor()
  const level = useLevel()
  const { lighting = {} } = level
  const binding = childBinding(bindLevel(editor, level), 'lighting')
  const current = lightingPresetOf(lighting)
  const sky = lighting.skyImage
    ? ['skyImage', 'skyTurn', 'horizon']
    : ['sky', 'horizon', 'clouds', 'skyImage']
  return (
    <>
      <Section title="Lighting">
        <div className="lighting-presets" role="group" aria-label="Lighting presets">
          {LIGHTING_PRESET_NAMES.map((preset) => (
            <Button
              key={preset}
              icon={ICONS[preset]}
              aria-pressed={preset === current}
              onClick={() => light(editor, preset)}
            >
              {LIGHTING_PRESETS[preset].title}
            </Button>
          ))}
        </div>
        <Fields
          binding={binding}
          only={['daylight', 'ambient', 'ambientColor', 'exposure', 'shadows', 'occlusion', 'bloom']}
        />
      </Section>
      <Section title="Sun">
        <Fields binding={binding} only={['sunBearing', 'sunHeight', 'sunStrength', 'sunColor']} />
      </Section>
      <Section title="Sky">
        <Fields binding={binding} only={[...sky, 'fog']} />
      </Section>
    </>
  )
}
