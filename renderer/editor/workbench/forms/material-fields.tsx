import type { ReactNode } from 'react'
import { paintOf } from '../../../../core/level/materials/paint.ts'
import type { Material } from '../../../../core/level/schema/material.ts'
import type { Binding } from './binding.ts'
import { Fields } from './fields.tsx'

/** A material's fields, less those that would make no difference. The colour and tile show the preset's own. */
export function MaterialFields({ binding, except = [] }: { binding: Binding; except?: string[] }): ReactNode {
  const materials = binding.values as (Material | undefined)[]
  const paints = materials.map((material) => paintOf(material))
  const idle = [
    ...(paints.every(({ maps }) => maps.colour) ? ['grid'] : []),
    ...(paints.some(({ tiling }) => tiling) ? [] : ['tile', 'turn', 'align']),
  ]
  const [usual, ...others] = materials.map((one) => paintOf({ ...one, color: undefined, tile: undefined }))
  const agree = others.every(
    ({ colour, tiling }) => colour === usual.colour && tiling?.tile === usual.tiling?.tile,
  )
  const { properties: own = {} } = binding.node
  const properties =
    agree && usual.tiling
      ? {
          ...own,
          color: { ...own.color, default: usual.colour },
          tile: { ...own.tile, default: usual.tiling.tile },
        }
      : own
  return (
    <Fields binding={{ ...binding, node: { ...binding.node, properties } }} except={[...idle, ...except]} />
  )
}
