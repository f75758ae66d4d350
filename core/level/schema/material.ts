import { z } from 'zod'
import { PRESET_NAMES } from '../materials/presets.ts'
import { colour, extent, name, projectPath } from './values.ts'

export const materialSchema = z.object({
  preset: z.enum(PRESET_NAMES).optional().meta({
    title: 'Built-in',
    whenAbsent: 'None',
    description: 'A material that comes with Foothold. The colour tints it.',
  }),
  color: colour.optional().meta({ title: 'Colour' }),
  grid: z.boolean().default(true).describe('Draws one-metre lines where there is no texture.'),
  texture: projectPath('image').optional(),
  normalMap: projectPath('image').optional().describe('Its bumps, with green pointing up the image.'),
  roughnessMap: projectPath('image').optional().describe('Black is glossy, and white is matt.'),
  roughness: z.number().min(0).max(1).default(1).describe('Lower is glossier.'),
  tile: extent
    .optional()
    .describe(
      "The width that one copy of the texture covers. By default 2 m, or the built-in material's own.",
    ),
  turn: z.number().min(-360).max(360).default(0).meta({ unit: '°', description: 'Turns the texture.' }),
  align: z
    .enum(['world', 'object'])
    .optional()
    .describe(
      'Aligned to the world, neighbours line up. By default a built-in material is, and any other goes with its object.',
    ),
  glow: z.number().min(0).max(1).default(0).describe('How much it shines in its own colour.'),
})

export const faceSchema = z.object({ name, material: materialSchema })

export type Material = z.input<typeof materialSchema>
