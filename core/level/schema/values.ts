import { z } from 'zod'

// The small values that the rest of the schema is made of. What they put in `meta` reaches the
// JSON Schema, and from there the inspector, renaming and the rules that check references.

export type ReferenceKind =
  'object' | 'item' | 'variable' | 'dialogue' | 'mesh' | 'image' | 'sound' | 'script' | 'replay'

/** Beyond this, floating point can no longer hold the walker's millimetre tolerances in a renderer. */
export const MAX_COORDINATE = 1_000_000

export const name = z.string().min(1).max(200)
export const text = z.string().max(20_000).meta({ format: 'multiline' })
/** The name of an animation clip in a mesh. */
export const clip = name.meta({ format: 'clip' })
export const colour = z
  .string()
  .regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour such as "#c0a080"')
  .meta({ format: 'colour' })

export const coordinate = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE)
export const point = z.tuple([coordinate, coordinate, coordinate]).meta({ unit: 'm' })
export const extent = z.number().positive().max(MAX_COORDINATE).meta({ unit: 'm' })
export const size = z.tuple([extent, extent, extent]).meta({ unit: 'm' })
export const seconds = z.number().min(0).max(3600).meta({ unit: 's' })
/** A lift's stop, or a dial's position. */
export const MOST_STOPS = 36
export const stop = z
  .int()
  .min(0)
  .max(MOST_STOPS - 1)
export const variableValue = z.union([z.boolean(), z.number(), z.string().max(1000)])

export const gameId = name
  .optional()
  .describe('What saved games know it by, in place of its name. Keep it the same in every update.')

/** For a check that takes the checks before it for granted, such as a list's greatest length. */
export const whenSound = { when: ({ issues }: z.core.ParsePayload): boolean => issues.length === 0 }

export function reference(to: 'object' | 'item' | 'variable' | 'dialogue'): z.ZodString {
  return z.string().max(1000).meta({ refersTo: to })
}

export function projectPath(to: 'mesh' | 'image' | 'sound' | 'script' | 'replay'): z.ZodString {
  return z
    .string()
    .refine(staysInProject, 'must be a path inside the level\'s folder, such as "assets/hall.glb"')
    .meta({ refersTo: to })
}

export function staysInProject(path: string): boolean {
  return !/^(\/|[a-z]:\/|[a-z]+:\/\/)/i.test(path) && !path.includes('\0') && !path.split('/').includes('..')
}
