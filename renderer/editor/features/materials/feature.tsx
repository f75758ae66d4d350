import { Box, PaintRoller, Pipette, Square, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../../../ui/button.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { hasSelection } from '../../document/editor.ts'
import type { Feature } from '../../workbench/feature.ts'
import { showPanel } from '../../workbench/layout.ts'
import { brush, MATERIAL_TOOL, PALETTE, type Stroke } from './brush.ts'
import { FacesSection } from './faces-section.tsx'
import { nameOf } from './material-name.ts'
import { materialTool } from './material-tool.ts'
import { paintSelection, Palette } from './palette.tsx'
import { Swatch } from './swatch.tsx'

const PALETTE_HEIGHT = 480
const STROKES: [Stroke, string, LucideIcon, string?][] = [
  ['face', 'One face', Square],
  ['object', 'Whole object', Box, 'Shift+click'],
  ['pick', 'Pick up', Pipette, 'Ctrl+click'],
]

function Options(): ReactNode {
  const editor = useEditor()
  const { material, stroke } = brush.useState()
  return (
    <>
      <Swatch material={material} />
      <span className="clip">{nameOf(material)}</span>
      {STROKES.map(([one, label, icon, shortcut]) => (
        <IconButton
          key={one}
          {...{ label, icon, shortcut }}
          labelled
          pressed={one === stroke}
          onClick={() => brush.of(editor).setState({ stroke: one })}
        />
      ))}
    </>
  )
}

export const feature: Feature = {
  tools: [
    {
      id: MATERIAL_TOOL,
      label: 'Apply a material',
      icon: PaintRoller,
      keys: ['Shift+M'],
      order: 299,
      hint: 'Click or drag over faces. Shift takes the whole object. Ctrl picks up the material that is there.',
      Options,
      take(viewport) {
        showPanel(viewport.editor, PALETTE, PALETTE_HEIGHT)
        return materialTool(viewport)
      },
    },
  ],
  actions: [
    {
      id: 'material.apply',
      label: 'Apply the material in the hand to the selection',
      enabled: hasSelection,
      run: paintSelection,
    },
  ],
  panels: [
    {
      id: PALETTE,
      title: 'Materials',
      icon: PaintRoller,
      area: 'left-below',
      order: 20,
      startsClosed: true,
      Content: Palette,
    },
  ],
  shapeSections: [FacesSection],
}
