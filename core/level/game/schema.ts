import { z } from 'zod'
import { MAX_NAME_LENGTH, UNTITLED } from '../schema/level.ts'
import { itemSchema, recipeSchema, variableSchema } from '../schema/logic.ts'
import type { SchemaNode } from '../schema/tree.ts'
import { gameId, staysInProject } from '../schema/values.ts'

export const GAME_FORMAT = 'foothold-game'
export const GAME_VERSION = 1
export const GAME_SUFFIX = '.game.json'
export const MAX_LEVELS = 500

const levelPath = z
  .string()
  .min(1)
  .max(1000)
  .refine(staysInProject, 'must be a path inside the game\'s folder, such as "vault.level.json"')

export const gameSchema = z
  .object({
    $schema: z.string().optional(),
    format: z.literal(GAME_FORMAT),
    version: z.literal(GAME_VERSION),
    name: z.string().max(MAX_NAME_LENGTH).default(UNTITLED),
    id: gameId,
    levels: z
      .array(levelPath)
      .min(1)
      .max(MAX_LEVELS)
      .describe('The level files, in order. The game starts in the first.'),
    items: z
      .array(itemSchema.omit({ looksLike: true }))
      .default([])
      .describe('Items that every level knows.'),
    recipes: z.array(recipeSchema).default([]).describe('Recipes that work in every level.'),
    variables: z.array(variableSchema).default([]).describe('Variables that every level has.'),
  })
  .meta({ title: 'Foothold game' })

/** A game just as its file has it: defaults are not filled in, and unknown fields are still there. */
export type GameFile = z.input<typeof gameSchema>

let gameTree: SchemaNode | undefined

/** The published JSON Schema. */
export function gameSchemaTree(): SchemaNode {
  return (gameTree ??= z.toJSONSchema(gameSchema, { io: 'input' }) as SchemaNode)
}

/** `id` should be random, since it tells this game's saves from every other's. */
export function newGame(name: string, id: string, levels: string[]): GameFile {
  return { format: GAME_FORMAT, version: GAME_VERSION, name, id, levels }
}
