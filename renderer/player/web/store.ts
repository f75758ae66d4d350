/** Where the player's settings and progress are kept. Failing to keep them never stops the game. */
export interface Store {
  get: (key: string) => string | undefined
  set: (key: string, text: string) => void
}

export function memoryStore(entries: [string, string][] = []): Store {
  const kept = new Map(entries)
  return { get: (key) => kept.get(key), set: (key, text) => void kept.set(key, text) }
}

export function browserStore(): Store {
  // A page in another site's frame may be refused storage.
  const spare = memoryStore()
  return {
    get(key) {
      try {
        return localStorage.getItem(`foothold ${key}`) ?? spare.get(key)
      } catch {
        return spare.get(key)
      }
    },
    set(key, text) {
      try {
        localStorage.setItem(`foothold ${key}`, text)
      } catch {
        spare.set(key, text)
      }
    },
  }
}

/** A request that outlives its page can be no longer than about this. */
const MOST_KEPT_ALIVE = 16_000

/** Kept by `foothold play`, at this address. */
export async function hostedStore(address: string): Promise<Store> {
  const entries = await fetch(address)
    .then((response) => response.json() as Promise<[string, string][]>)
    .catch(() => [])
  const { get, set } = memoryStore(entries)
  return {
    get,
    set(key, text) {
      set(key, text)
      const body = JSON.stringify([key, text])
      fetch(address, { method: 'PUT', body, keepalive: body.length < MOST_KEPT_ALIVE }).catch(() => undefined)
    },
  }
}
