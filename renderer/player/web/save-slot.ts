import type { Manifest } from '../../../core/package/manifest.ts'
import {
  formatSave,
  identityOf,
  levelKeyOf,
  parseSave,
  type Progress,
} from '../../../core/package/saved-game.ts'
import type { Logic } from '../../../core/play/baked.ts'
import type { CampaignSnapshot } from '../../../core/play/campaign/campaign.ts'
import type { Store } from './store.ts'

/** Games on one host share its storage, and this many of them may have the same name. */
const NAMESAKES = 8

/** Where in the store a game's one save is kept. It is found again after an update. */
export class SaveSlot {
  readonly #store: Store
  readonly #manifest: Manifest
  #key: string
  /** A save under a key of an earlier time is moved with the first write. */
  #formerKey: string | undefined

  constructor(store: Store, manifest: Manifest) {
    this.#store = store
    this.#manifest = manifest
    const keys = keysOf(identityOf(manifest))
    this.#key = keys.find((key) => !store.get(key)) ?? keys[NAMESAKES - 1]
  }

  /** Loads the level that the save is in or, with no save of this game, the first. */
  async resume<Level extends { baked: { logic: Logic } }>(
    load: (level: number) => Promise<Level>,
  ): Promise<{ level: Level; saved?: CampaignSnapshot }> {
    const manifest = this.#manifest
    const own = keysOf(identityOf(manifest))
    const loaded = new Map<number, Level>()
    const levelAt = async (number: number): Promise<Level> => {
      const level = loaded.get(number) ?? (await load(number))
      loaded.set(number, level)
      return level
    }
    // The game may have been given an id since, and release 0.1.0 kept a save for each version of a level.
    for (const key of new Set([...own, ...keysOf(manifest.name), `save ${levelKeyOf(manifest)}`])) {
      const save = unlessRefused(() => parseSave(this.#store.get(key) ?? '', manifest))
      if (!save) continue
      const level = await levelAt(save.level)
      const saved = unlessRefused(() => save.snapshotFor(level.baked.logic))
      if (!saved) continue
      if (own.includes(key)) this.#key = key
      else this.#formerKey = key
      return { level, saved }
    }
    return { level: await levelAt(0) }
  }

  /** With nothing, there is no game to go on from. */
  write(progress: Progress | undefined): void {
    this.#store.set(this.#key, progress ? formatSave(this.#manifest, progress) : '')
    if (this.#formerKey !== undefined) this.#store.set(this.#formerKey, '')
    this.#formerKey = undefined
  }
}

function keysOf(identity: string): string[] {
  return Array.from({ length: NAMESAKES }, (_, slot) => `game ${slot} ${identity}`)
}

function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
