import { createWorld, type World } from '../../../core/collision/world.ts'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import {
  bakeCollision,
  planCollision,
  type BakedCollision,
  type CollisionPlan,
  type LoadCollider,
} from '../../../core/play/bake.ts'
import { fetchCollider } from '../backend/assets.ts'
import type { Editor } from './editor.ts'

export interface Solids extends BakedCollision {
  /** Its tree is built when first asked for. */
  readonly world: World
}

type Which = 'static' | 'all'

/** What the player bumps into in a level. */
export class LevelSolids {
  readonly #editor: Editor
  readonly #colliders = new WeakMap<AssetInfo, Map<string, Promise<TriangleMesh>>>()
  readonly #latest: Partial<
    Record<Which, { level: Level; files: string; key: string; solids: Promise<Solids> }>
  > = {}

  constructor(editor: Editor) {
    this.#editor = editor
  }

  /** Each collider is fetched once for each version of its file. */
  readonly loadCollider: LoadCollider = async ({ source, node }, mode) => {
    const info = await this.#editor.assets.info(source)
    if (!info || (node !== undefined && !info.parts.some(({ name }) => name === node))) return undefined
    const known = this.#colliders.get(info) ?? new Map<string, Promise<TriangleMesh>>()
    const key = JSON.stringify([node, mode])
    const collider = known.get(key) ?? fetchCollider(info.key, { node, mode })
    this.#colliders.set(info, known.set(key, collider))
    collider.catch(() => known.delete(key))
    return collider
  }

  /**
   * What never moves or, with `all`, doors and lifts too. It is the same promise until an edit or a
   * reloaded file changes something solid.
   */
  bake(which: Which = 'static'): Promise<Solids> {
    const { level, assets } = this.#editor
    const files = [...assets.all.values()].map(({ info }) => info?.key).join()
    const known = this.#latest[which]
    if (known?.level === level && known.files === files) return known.solids
    const plan = planCollision(level, which)
    const key = files + JSON.stringify(plan)
    const solids = known?.key === key ? known.solids : solidsOf(plan, this.loadCollider)
    this.#latest[which] = { level, files, key, solids }
    return solids
  }
}

async function solidsOf(plan: CollisionPlan, loadCollider: LoadCollider): Promise<Solids> {
  const baked = await bakeCollision(plan, loadCollider)
  let world: World | undefined
  return {
    ...baked,
    get world() {
      return (world ??= createWorld(baked.collision))
    },
  }
}
