import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate'
import type { PlayedLevel, Playtest } from '../../../core/playtest/playtest.ts'
import type { Piece } from '../../../core/playtest/recorder.ts'
import type { Store } from './store.ts'

/** Games on one host share its storage, and this many of them may have the same name. */
const NAMESAKES = 8

export interface KeptPlaytest extends Pick<Playtest, 'id' | 'date'> {
  pieces: readonly Piece[]
  /** Stands for the game as the recording left it. */
  state?: string
}

interface Index extends Omit<KeptPlaytest, 'pieces'> {
  count: number
  /** The one that it began in. */
  level?: PlayedLevel
}

/**
 * Where in the store a recording is kept while it grows. Each piece has its own key, so that a write costs the same
 * however long the play, and is compressed, so that hours of it leave room for the saved game.
 */
export class PlaytestSlot {
  readonly #store: Store
  readonly #key: string
  /** The index as this page last read or wrote it. */
  #text: string | undefined
  #count = 0

  /** `isOurs` tells this game from others of its name. */
  constructor(store: Store, identity: string, isOurs: (level: PlayedLevel) => boolean) {
    const keys = Array.from({ length: NAMESAKES }, (_, slot) => `playtest ${slot} ${identity}`)
    const own = keys.find((key) =>
      unlessDamaged(() => isOurs((JSON.parse(store.get(key) ?? '') as Required<Index>).level)),
    )
    this.#store = store
    this.#key = own ?? keys.find((key) => !store.get(key)) ?? keys[NAMESAKES - 1]
    this.#text = own && store.get(own)
  }

  /** As much of it as is whole. */
  read(): (KeptPlaytest & { pieces: Piece[] }) | undefined {
    if (!this.#text) return undefined
    const { id, date, state, count } = JSON.parse(this.#text) as Index
    const pieces: Piece[] = []
    while (pieces.length < count) {
      const [of, number, piece] = unlessDamaged(() => unpack(this.#store.get(this.#at(pieces.length)))) ?? []
      if (!piece || of !== id || number !== pieces.length) break
      pieces.push(piece)
    }
    this.#count = pieces.length
    return { id, date, pieces, state: pieces.length === count ? state : undefined }
  }

  write({ pieces, ...about }: KeptPlaytest): void {
    // Another tab of the same game may have written its own pieces since.
    const from = this.#store.get(this.#key) === this.#text ? Math.max(0, this.#count - 1) : 0
    for (let number = from; number < pieces.length; number++)
      this.#store.set(this.#at(number), pack([about.id, number, pieces[number]]))
    const index: Index = { ...about, count: (this.#count = pieces.length), level: pieces.at(0)?.opens?.level }
    this.#store.set(this.#key, (this.#text = JSON.stringify(index)))
  }

  clear(): void {
    this.#store.set(this.#key, '')
    for (let number = 0; number < this.#count || this.#store.get(this.#at(number)); number++)
      this.#store.set(this.#at(number), '')
    this.#text = undefined
    this.#count = 0
  }

  #at(number: number): string {
    return `piece ${number} of ${this.#key}`
  }
}

type Packed = [id: string, number: number, piece: Piece]

function pack(value: Packed): string {
  return btoa(strFromU8(zlibSync(strToU8(JSON.stringify(value))), true))
}

function unpack(text = ''): Packed {
  return JSON.parse(strFromU8(unzlibSync(strToU8(atob(text), true)))) as Packed
}

function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
