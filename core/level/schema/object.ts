import { z } from 'zod'
import { COLLISION_MODES } from '../asset.ts'
import { shapeSchema } from '../shapes/shapes.ts'
import { faceSchema, materialSchema } from './material.ts'
import { roleSchema } from './roles.ts'
import { splitSchema } from './split.ts'
import { clip, colour, extent, name, point, projectPath, reference } from './values.ts'

const angle = z.number().min(-1e6).max(1e6)
const factor = z
  .number()
  .min(-1e6)
  .max(1e6)
  .refine((value) => Math.abs(value) >= 1e-6, 'must not be zero')

export const lightSchema = z.object({
  type: z.enum(['point', 'spot']).default('point').describe('A spot shines the way its object faces.'),
  color: colour.default('#ffe2b8').meta({ title: 'Colour' }),
  intensity: z.number().min(0).max(100_000).default(20).meta({ unit: 'cd' }),
  range: extent.default(12),
  angle: z
    .number()
    .min(1)
    .max(89)
    .default(35)
    .meta({ unit: '°', description: "From a spot's axis to its edge." }),
})

export const soundSchema = z.object({
  source: projectPath('sound'),
  volume: z.number().min(0).max(1).default(1),
  range: extent.default(12).describe('It loops, and fades to nothing at this distance.'),
})

export const animationSchema = z.object({
  loop: clip.optional().describe('Plays over and over from the start.'),
  on: clip.optional().meta({
    title: 'When on',
    description:
      'Plays as it opens or is turned on, and holds its last pose. It is shown in place of a door’s or a switch’s own motion.',
  }),
  off: clip.optional().meta({
    title: 'When off',
    description: 'Plays as it closes or is turned off. With none, the other plays backwards.',
    whenAbsent: 'Backwards',
  }),
  speed: z.number().min(0.01).max(100).default(1),
})

export const objectSchema = z.object({
  id: name,
  parent: reference('object')
    .optional()
    .describe('Position, rotation and scale are relative to this object.'),
  instanceOf: reference('object')
    .optional()
    .describe('Makes it a copy that follows that object and its children.'),
  position: point.default([0, 0, 0]),
  rotation: z
    .tuple([angle, angle, angle])
    .default([0, 0, 0])
    .meta({ unit: '°', description: 'Euler order YXZ.' }),
  scale: z.tuple([factor, factor, factor]).default([1, 1, 1]),
  shape: shapeSchema.optional(),
  role: roleSchema.optional(),
  collision: z.enum(COLLISION_MODES).default('mesh').describe('What the player bumps into.'),
  material: materialSchema.optional(),
  faces: z
    .array(faceSchema)
    .max(10_000)
    .optional()
    .describe('Faces of a blockout shape that have materials of their own.'),
  light: lightSchema.optional(),
  sound: soundSchema.optional(),
  animation: animationSchema
    .optional()
    .describe('Clips of its glTF mesh. They change nothing that is solid.'),
  absent: z.boolean().default(false).meta({
    title: 'Starts absent',
    description:
      'Not in the game until a wire or script shows it. For lights, sounds and objects with a role.',
  }),
  required: z.boolean().default(false).meta({
    description:
      'The level must not be winnable without this being used, turned on, picked up or entered. The check reports any short cut.',
  }),
  hidden: z.boolean().default(false).describe('In the editor only.'),
  locked: z.boolean().default(false).describe('Cannot be picked in the viewport.'),
  split: splitSchema.optional(),
})

export type LevelObject = z.input<typeof objectSchema>
export type Light = z.input<typeof lightSchema>
