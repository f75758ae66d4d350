import type { Source } from '../../sources/source.ts'
import type { Entity } from './parse.ts'

const PART_OF_WORLD = /^(worldspawn|func_group|func_detail(_wall|_fence|_illusionary)?|)$/
const MOVES = /^func_(door|plat|train)/
/** The spawn flags "not on easy", "not on normal" and "not on hard". */
const NOT_ON_ANY_SKILL = 256 | 512 | 1024

/** What a single player would meet, with a warning for what may bar their way or be missed. */
export function entitiesInPlay(all: Entity[], source: Source): Entity[] {
  const exported = withoutOmittedLayers(all)
  const isForOnePlayer = exported.some((entity) => classOf(entity) === 'info_player_start')
  const entities = isForOnePlayer ? exported.filter((entity) => !isDeathmatchOnly(entity)) : exported
  if (entities.length < exported.length) source.warn('Brushes that appear only in deathmatch are left out.')
  if (entities.some((entity) => MOVES.test(classOf(entity))))
    source.warn("The map's doors and lifts stand still. Split it into its parts to give them roles.")
  if (entities.some((entity) => classOf(entity) === 'trigger_teleport'))
    source.warn("The map's teleporters are left out. Add your own where the player needs them.")
  return entities
}

export function isPartOfWorld(entity: Entity): boolean {
  return PART_OF_WORLD.test(classOf(entity))
}

/** A map's compiler merges the world's brushes, and so loses their flags. */
function isDeathmatchOnly(entity: Entity): boolean {
  const flags = Number(entity.properties.get('spawnflags'))
  const hasShape = entity.brushes.length + entity.patches.length > 0
  return hasShape && !isPartOfWorld(entity) && (flags & NOT_ON_ANY_SKILL) === NOT_ON_ANY_SKILL
}

export function classOf({ properties }: Entity): string {
  return properties.get('classname')?.toLowerCase() ?? ''
}

/** TrenchBroom lets a layer of sketches be left out of the game, with the groups in it. */
function withoutOmittedLayers(entities: Entity[]): Entity[] {
  const isMarked = ({ properties }: Entity): boolean => properties.get('_tb_layer_omit_from_export') === '1'
  // The world stands for the default layer, which holds whatever names no other.
  const omitsDefault = entities.some((entity) => classOf(entity) === 'worldspawn' && isMarked(entity))
  const omitted = new Set<string | undefined>()
  const isOmitted = (entity: Entity): boolean => {
    const { properties } = entity
    if (isMarked(entity) || properties.get('_tb_type') === '_tb_layer') return isMarked(entity)
    const holder = properties.get('_tb_group') ?? properties.get('_tb_layer')
    return holder === undefined ? omitsDefault : omitted.has(holder)
  }
  // A layer or a group is written before what it holds.
  return entities.filter((entity) => {
    if (!isOmitted(entity)) return true
    omitted.add(entity.properties.get('_tb_id'))
    return false
  })
}
