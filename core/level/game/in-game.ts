import type { LevelDocument } from '../patch.ts'
import { itemIdsOf } from '../references.ts'
import type { Level } from '../schema/level.ts'
import { exitsOf } from './exits.ts'
import type { GameFile } from './schema.ts'

type Items = NonNullable<Level['items']>

const namedItems = new WeakMap<Level, Items>()

/**
 * The level with the game's items, recipes and variables. On a clash the game wins, so that they are the same in
 * every level. It also gets the items of the game's other `levels`, since the player may bring those along.
 */
export function levelInGame(
  game: GameFile,
  level: Level,
  levels: readonly (Level | undefined)[] = [],
): Level {
  const others = levels.flatMap((other) => (other && other !== level ? other : []))
  const brought = others.flatMap((other) => other.items ?? []).map((item) => ({ ...item }))
  // What an item looks like is an object of its own level.
  for (const item of brought) delete item.looksLike
  const items = [...(game.items ?? []), ...(level.items ?? []), ...brought]
  return {
    ...level,
    items: firstOfEach([...items, ...others.flatMap(itemsNamedIn)], ({ id }) => id),
    recipes: overlay(game.recipes, level.recipes, (one) => JSON.stringify([one.combine, one.with].sort())),
    variables: overlay(game.variables, level.variables, ({ id }) => id),
  }
}

/** Each level as it is to be baked and checked in this game. They are in its order, and a gap stays a gap. */
export function documentsInGame<D extends LevelDocument | undefined>(
  game: GameFile,
  documents: readonly D[],
): D[] {
  const levels = documents.map((document) => document?.level)
  const exits = exitsOf(game, levels)
  return documents.map((document, number) => {
    if (!document) return document
    const ids = exits.flatMap(({ to }) => (to.type === 'level' && to.level === number ? (to.at ?? []) : []))
    const entrances = [...new Set(ids)].sort()
    return { ...document, level: levelInGame(game, document.level, levels), entrances }
  })
}

function itemsNamedIn(level: Level): Items {
  const items = namedItems.get(level) ?? itemIdsOf(level).map((id) => ({ id }))
  namedItems.set(level, items)
  return items
}

/** The level's own keep their places in the list, which is how findings and forms know them. */
function overlay<T>(shared: T[] = [], own: T[] = [], keyOf: (entry: T) => string): T[] {
  const byKey = new Map(shared.map((entry) => [keyOf(entry), entry]))
  const ownKeys = new Set(own.map(keyOf))
  return [
    ...own.map((entry) => byKey.get(keyOf(entry)) ?? entry),
    ...shared.filter((entry) => !ownKeys.has(keyOf(entry))),
  ]
}

function firstOfEach<T>(entries: T[], keyOf: (entry: T) => string): T[] {
  const seen = new Set<string>()
  return entries.filter((entry) => !seen.has(keyOf(entry)) && seen.add(keyOf(entry)))
}
