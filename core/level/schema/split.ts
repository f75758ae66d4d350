import { z } from 'zod'
import { projectPath } from './values.ts'

const triple = z.tuple([z.number(), z.number(), z.number()])

const knownPartSchema = z.object({
  name: z.string(),
  origin: triple,
  size: triple,
  missing: z.boolean().optional().describe('The file has lost it, and its object was kept.'),
})

export const splitSchema = z
  .object({
    source: projectPath('mesh'),
    metresPerUnit: z.number().positive(),
    up: z.enum(['y', 'z']),
    parts: z.array(knownPartSchema),
  })
  .meta({
    format: 'hidden',
    description: 'The mesh that this group was split from, as it was when its parts last followed it.',
  })

export type Split = z.input<typeof splitSchema>
export type KnownPart = z.input<typeof knownPartSchema>
