import type { ReactNode } from 'react'
import { paintOf } from '../../../../core/level/materials/paint.ts'
import { presetFile } from '../../../../core/level/materials/presets.ts'
import type { Material } from '../../../../core/level/schema/material.ts'
import { useViewport } from '../../viewport/level-viewport.ts'
import { mapUrl } from '../../viewport/level/textures.ts'
import './materials.css'

/** A small picture of a material, in its tint. */
export function Swatch({ material }: { material: Material }): ReactNode {
  const { editor, level } = useViewport()
  const { colour, grid, maps } = paintOf(material)
  const { preset } = material
  const file =
    preset && maps.colour?.isBuiltIn ? { path: presetFile(preset, 'swatch'), isBuiltIn: true } : maps.colour
  return (
    <span
      className={grid ? 'material-swatch gridded' : 'material-swatch'}
      style={{ backgroundColor: colour }}
    >
      {file && <img alt="" draggable={false} src={mapUrl(editor, file, level.versionOf(file.path))} />}
    </span>
  )
}
