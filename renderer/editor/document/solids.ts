import { createWorld, type World } from '../../../core/collision/world.ts'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import { diffObjects } from '../../../core/level/patch.ts'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import { childrenOf } from '../../../core/level/structure.ts'
import { bakeCollision, type BakedCollision, type LoadCollider } from '../../../core/play/bake.ts'
import { fetchCollider } from '../backend/assets.ts'
import { assetInfo, useAssets } from './assets.ts'
import { currentLevel, useEditor } from './editor.ts'

const colliders = new WeakMap<AssetInfo, Map<string, Promise<TriangleMesh>>>()

/** For baking the open level. Each collider is fetched once for each version of its file. */
export const loadCollider: LoadCollider = async ({ source, node }, mode) => {
  const info = await assetInfo(source)
  if (!info || (node !== undefined && !info.parts.some(({ name }) => name === node))) return undefined
  const known = colliders.get(info) ?? new Map<string, Promise<TriangleMesh>>()
  const key = JSON.stringify([node, mode])
  const collider = known.get(key) ?? fetchCollider(info.key, { node, mode })
  colliders.set(info, known.set(key, collider))
  collider.catch(() => known.delete(key))
  return collider
}

export interface Solids extends BakedCollision {
  /** Its tree is built when first asked for. */
  readonly world: World
}

type Which = 'static' | 'all'

const latest: Partial<Record<Which, { level: Level; files: string; solids: Promise<Solids> }>> = {}

/**
 * What the player bumps into in the open level: what never moves or, with `all`, doors and lifts too.
 * It is the same promise until an edit or a reloaded file changes something solid.
 */
export function levelSolids(which: Which = 'static'): Promise<Solids> {
  const level = currentLevel()
  const keys = [...useAssets.getState().assets.values()].map(({ info }) => info?.key)
  const files = `${useEditor.getState().opened} ${keys.join()}`
  const known = latest[which]
  const solids =
    known?.files === files && !solidsDiffer(known.level, level) ? known.solids : bake(level, which)
  latest[which] = { level, files, solids }
  return solids
}

async function bake(level: Level, which: Which): Promise<Solids> {
  const baked = await bakeCollision(level, loadCollider, which)
  let world: World | undefined
  return {
    ...baked,
    get world() {
      return (world ??= createWorld(baked.collision))
    },
  }
}

function solidsDiffer(before: Level, after: Level): boolean {
  const { added, removed } = diffObjects(before.objects, after.objects)
  return (
    removed.some(([, object]) => shapesSolids(before, object)) ||
    added.some(([, object]) => shapesSolids(after, object))
  )
}

function shapesSolids(level: Level, { id, shape, role, instanceOf }: LevelObject): boolean {
  const isSolid = shape !== undefined && (traitsOf(role).body === 'solid' || role?.type === 'cut')
  return isSolid || instanceOf !== undefined || childrenOf(level, id).length > 0
}
