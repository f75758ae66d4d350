import type { Material } from '../../../../core/level/schema/material.ts'
import { levelStore } from '../../document/per-level.ts'

export const MATERIAL_TOOL = 'material'
export const PALETTE = 'materials'

/** What a click does: paint one face, paint all of an object, or take up the material that is there. */
export type Stroke = 'face' | 'object' | 'pick'

export const brush = levelStore<{ material: Material; stroke: Stroke }>({
  material: { preset: 'stone' },
  stroke: 'face',
})
