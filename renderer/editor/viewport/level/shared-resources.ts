interface Disposable {
  dispose: () => void
}

/** Gives what has this key, making it if nobody holds it yet. */
export type Take = <Resource extends Disposable>(key: string, make: () => Resource) => Resource

/** Geometries, materials and textures shared by key, and freed when their last user lets go. */
export class SharedResources {
  readonly #held = new Map<string, { resource: Disposable; users: number }>()

  /** Notes the key in `receipt`, which is later handed to `release`. */
  take<Resource extends Disposable>(receipt: string[], key: string, make: () => Resource): Resource {
    const held = this.#held.get(key) ?? { resource: make(), users: 0 }
    this.#held.set(key, held)
    held.users++
    receipt.push(key)
    return held.resource as Resource
  }

  release(receipt: string[]): void {
    for (const key of receipt) {
      const held = this.#held.get(key)
      if (held) held.users--
    }
  }

  /** Apart from `release`, so that what an edit drops and takes up again is not rebuilt. */
  freeUnused(keys: Iterable<string>): void {
    for (const key of keys) {
      const held = this.#held.get(key)
      if (held?.users !== 0) continue
      this.#held.delete(key)
      held.resource.dispose()
    }
  }
}
