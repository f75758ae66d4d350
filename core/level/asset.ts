import { z } from 'zod'
import type { Bounds } from '../geometry/bounds.ts'
import type { Triple } from '../geometry/vec3.ts'

export const METRES_PER_UNIT = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 } as const

/** How the designer wants a source file read. Each option replaces what the file declares. */
export const importOptionsSchema = z.object({
  unit: z
    .enum(['m', 'cm', 'mm', 'in', 'ft'])
    .optional()
    .meta({ description: 'What one unit in the file is.' }),
  up: z.enum(['y', 'z']).optional().meta({ description: 'Which axis points up in the file.' }),
  textures: z
    .record(z.string(), z.string())
    .optional()
    .meta({ description: 'Textures located by hand: the name in the file, and a path in the project.' }),
})
export type ImportOptions = z.infer<typeof importOptionsSchema>

/** `mesh` is the file's own colliders where it has any, and otherwise what is visible. */
export const COLLISION_MODES = ['mesh', 'none', 'box', 'hull', 'simplified'] as const
export type CollisionMode = (typeof COLLISION_MODES)[number]

/** A named piece of an asset, which can be an object of its own. */
export interface AssetPart {
  /** Unique in the asset, and the same after the file is exported again. */
  name: string
  /** Its pivot in the asset. Used alone, a part has this point at its object's position. */
  origin: Triple
  /** In the asset's space, of what is visible or else of its collider. */
  bounds: Bounds
  /** Visible ones. A blocker has none. */
  triangles: number
  /** `own` is a collider from the file that differs from what is visible. */
  collider: 'visible' | 'own' | 'none'
}

export interface AssetClip {
  name: string
  seconds: number
  /** The names of those that it moves. */
  parts: string[]
}

/** What is known of an imported file. Everything is in metres, Y up. */
export interface AssetInfo {
  /** Names this conversion in the cache. It changes when the file, its companions or the options do. */
  key: string
  triangles: number
  bounds: Bounds
  parts: AssetPart[]
  /** Its animation clips, if it has any. */
  clips?: AssetClip[]
  /** The unit and axis that were applied, and whether the file itself states them. */
  reading: { metresPerUnit: number; up: 'y' | 'z'; unitDeclared: boolean; upDeclared: boolean }
  /** Present when the size is unlikely and another unit would mend it. */
  suggestion?: { unit: keyof typeof METRES_PER_UNIT; reason: string }
  /** The player's start, if the file has one: the feet, and a rotation about Y in degrees. */
  spawn?: { position: Triple; yaw: number }
  missingTextures: string[]
  warnings: string[]
}

/** Those that move the whole asset, or one part of it. */
export function clipsOf(info: AssetInfo | undefined, part: string | undefined): AssetClip[] {
  return (info?.clips ?? []).filter(({ parts }) => part === undefined || parts.includes(part))
}
