import { Box3, Vector3, type Ray } from 'three'

/** Wide enough to hold a room's worth of pieces. */
const CELL = 24

/** Sorts things into squares by their middles, so that a ray need not be tried against every one. */
export class BoxGrid<Item extends { box: Box3 }> {
  readonly #cells = new Map<string, { box: Box3; items: Set<Item> }>()
  readonly #keys = new Map<Item, string>()

  /** Also when its box has changed. */
  put(item: Item): void {
    this.remove(item)
    if (item.box.isEmpty()) return
    const { x, z } = item.box.getCenter(new Vector3()).divideScalar(CELL).floor()
    const key = `${x} ${z}`
    const cell = this.#cells.get(key) ?? { box: new Box3(), items: new Set() }
    // It never shrinks, which costs only a few needless tries.
    cell.box.union(item.box)
    cell.items.add(item)
    this.#cells.set(key, cell)
    this.#keys.set(item, key)
  }

  remove(item: Item): void {
    const key = this.#keys.get(item)
    if (key === undefined) return
    this.#keys.delete(item)
    const items = this.#cells.get(key)?.items
    items?.delete(item)
    if (items?.size === 0) this.#cells.delete(key)
  }

  /** All that the ray may meet, and some more. */
  along(ray: Ray): Item[] {
    return [...this.#cells.values()]
      .filter(({ box }) => ray.intersectsBox(box))
      .flatMap(({ items }) => [...items])
  }
}
