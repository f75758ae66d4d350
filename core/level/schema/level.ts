import { z } from 'zod'
import { importOptionsSchema, type ImportOptions } from '../asset.ts'
import { lightingSchema } from './lighting.ts'
import { dialogueSchema, itemSchema, recipeSchema, variableSchema, wireSchema } from './logic.ts'
import { objectSchema } from './object.ts'
import { coordinate, gameId, name, point, projectPath, text } from './values.ts'

export const LEVEL_FORMAT = 'foothold-level'
export const LEVEL_VERSION = 1
export const LEVEL_SUFFIX = '.level.json'
export const UNTITLED = 'Untitled'
export const MAX_NAME_LENGTH = 200
export const MAX_OBJECTS = 500_000

const metres = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max).meta({ unit: 'm' })

export const playerSchema = z
  .object({
    radius: metres(0.05, 5).default(0.3),
    height: metres(0.2, 20).default(1.8),
    stepHeight: metres(0, 10).default(0.35).describe('The highest ledge climbed without a jump.'),
    maxSlope: z
      .number()
      .min(0)
      .max(89)
      .default(45)
      .meta({ unit: '°', description: 'Steeper ground is a wall.' }),
    speed: z.number().min(0.1).max(100).default(4).meta({ unit: 'm/s' }),
    jumpHeight: metres(0, 50).default(0.9).describe('0 means no jumping.'),
    gravity: z.number().min(0.1).max(200).default(20).meta({ unit: 'm/s²' }),
    reach: metres(0.1, 50).default(2).describe('How far from the eye a thing can be used.'),
    // These defaults are not filled in, so a level that leaves them out bakes as it did, and its saved games fit.
    crouchHeight: metres(0, 20).optional().meta({ default: 0, description: '0 means no crouching.' }),
    sprintSpeed: z
      .number()
      .min(0)
      .max(100)
      .optional()
      .meta({ default: 0, unit: 'm/s', description: '0 means no sprinting.' }),
    keepsPlatformSpeed: z.boolean().optional().meta({
      default: false,
      title: 'Momentum',
      description: 'A jump keeps the speed of the lift that it leaves.',
    }),
  })
  .refine(
    ({ crouchHeight, radius, height }) =>
      !crouchHeight || (crouchHeight >= 2 * radius && crouchHeight <= height),
    {
      path: ['crouchHeight'],
      message: 'must be 0, or from twice the radius to the height',
    },
  )
  .refine((player) => player.height >= 2 * player.radius, {
    path: ['height'],
    message: 'must be at least twice the radius',
  })
  .refine((player) => player.stepHeight < player.height, {
    path: ['stepHeight'],
    message: 'must be less than the height',
  })

export const acceptedSchema = z.object({ kind: name, position: point, reason: text })

export const levelSchema = z
  .object({
    $schema: z.string().optional(),
    format: z.literal(LEVEL_FORMAT),
    version: z.literal(LEVEL_VERSION),
    name: z.string().max(MAX_NAME_LENGTH).default(UNTITLED),
    gameId,
    objective: z.string().max(1000).default('').describe('What the player is told to do at the start.'),
    player: playerSchema.prefault({}),
    outOfWorld: coordinate.optional().meta({
      unit: 'm',
      description: 'Below this height the player has fallen out. By default, 5 m under the lowest solid.',
    }),
    lighting: lightingSchema.prefault({}),
    scripts: z.array(projectPath('script')).default([]),
    assets: z.array(z.object({ source: projectPath('mesh'), ...importOptionsSchema.shape })).default([]),
    items: z.array(itemSchema).default([]),
    recipes: z.array(recipeSchema).default([]),
    variables: z.array(variableSchema).default([]),
    dialogues: z.array(dialogueSchema).default([]),
    wires: z.array(wireSchema).default([]),
    separateNested: z.boolean().optional().meta({
      title: 'Separate copies',
      description:
        'Each copy of a prefab inside another prefab has its own wires and parts. Otherwise only the first has.',
    }),
    solutions: z
      .array(projectPath('replay'))
      .default([])
      .describe('Replays that should win. Each is run on every check.'),
    accepted: z.array(acceptedSchema).default([]).describe('Findings that the designer has accepted.'),
    objects: z.array(objectSchema).max(MAX_OBJECTS),
  })
  .meta({ title: 'Foothold level' })

/**
 * A level just as its file has it: defaults are not filled in, and fields that this version does
 * not know are still there. It is never changed in place. Parse a part for its defaults.
 */
export type Level = z.input<typeof levelSchema>
export type Player = z.output<typeof playerSchema>
export type Accepted = z.input<typeof acceptedSchema>

export function emptyLevel(levelName: string): Level {
  return { format: LEVEL_FORMAT, version: LEVEL_VERSION, name: levelName, objects: [] }
}

export function playerOf(level: Level): Player {
  return playerSchema.parse(level.player ?? {})
}

export function importOptionsOf(level: Level, source: string): ImportOptions {
  return importOptionsSchema.parse(level.assets?.find((asset) => asset.source === source) ?? {})
}
