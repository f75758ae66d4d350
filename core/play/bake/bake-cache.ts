import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'

type Made = Promise<TriangleMesh | undefined>

/** Meshes from one bake of a level, for the next. What a bake does not ask for is let go at the start of the next. */
export class BakeCache {
  private older = new Map<string, Made>()
  private newer = new Map<string, Made>()
  private readonly numbers = new WeakMap<TriangleMesh, number>()
  private count = 0

  begin(): void {
    this.older = this.newer
    this.newer = new Map()
  }

  /** `make` is given the very inputs that are the key, and must read nothing else. They survive JSON. */
  get<Inputs>(inputs: Inputs, make: (inputs: Inputs) => Made): Made {
    const key = JSON.stringify(inputs)
    const made = this.newer.get(key) ?? this.older.get(key)
    if (made) {
      this.newer.set(key, made)
      return made
    }
    const fresh = make(inputs)
    this.newer.set(key, fresh)
    fresh.catch(() => [this.older, this.newer].forEach((known) => known.delete(key)))
    return fresh
  }

  /** Stands for a loaded mesh among inputs. */
  numberOf(mesh: TriangleMesh): number {
    const number = this.numbers.get(mesh) ?? ++this.count
    this.numbers.set(mesh, number)
    return number
  }
}
