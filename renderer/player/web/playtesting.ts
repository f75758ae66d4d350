import { levelsOf, type Manifest } from '../../../core/package/manifest.ts'
import { identityOf, levelKeyOf } from '../../../core/package/saved-game.ts'
import type { Logic } from '../../../core/play/baked.ts'
import type { CampaignSnapshot } from '../../../core/play/campaign/campaign.ts'
import { hashOf } from '../../../core/play/hash.ts'
import type { Input } from '../../../core/play/input.ts'
import { simulationOf } from '../../../core/play/version.ts'
import { placesOf, playedLevelOf } from '../../../core/playtest/known-level.ts'
import type { PlayedLevel, Playtest } from '../../../core/playtest/playtest.ts'
import { PlaytestRecorder, type Entrance } from '../../../core/playtest/recorder.ts'
import type { Game } from '../game.ts'
import type { Frame, Request } from '../protocol.ts'
import { PlaytestSlot } from './playtest-slot.ts'
import type { Store } from './store.ts'

/** What a recording needs of the game. */
export type Played = Pick<Game, 'logic' | 'progress' | 'snapshot' | 'latest'>

export interface PlaytestingOptions {
  manifest: Manifest
  store: Store
  /** Of the level that play begins in. */
  logic: Logic
  saved?: CampaignSnapshot
  /** `level` is the place among the package's levels of the one that is loaded. */
  now: () => { game: Played; level: number }
}

/** Records a playtest once the player has agreed to it, from level to level and from one page load to the next. */
export class Playtesting {
  readonly #manifest: Manifest
  readonly #now: PlaytestingOptions['now']
  readonly #slot: PlaytestSlot
  #recording: (Pick<Playtest, 'id' | 'date'> & { recorder: PlaytestRecorder }) | undefined
  /** How the player comes into the next level that is loaded. */
  #entrance: Entrance | 'unbroken'
  #isKept = true

  constructor({ manifest, store, logic, saved, now }: PlaytestingOptions) {
    this.#manifest = manifest
    this.#now = now
    this.#slot = new PlaytestSlot(store, identityOf(manifest), (level) => isOf(manifest, logic, level))
    const kept = this.#slot.read()
    this.#recording = kept && { id: kept.id, date: kept.date, recorder: new PlaytestRecorder(kept.pieces) }
    const isUnbroken = saved && kept?.state === this.#stateOf(saved.level, saved.current)
    this.#entrance = isUnbroken ? 'unbroken' : saved ? 'save' : 'start'
  }

  /** While there is a recording. */
  get recorder(): PlaytestRecorder | undefined {
    return this.#recording?.recorder
  }

  start(): void {
    const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('')
    const date = new Date().toISOString().replace(/\.\d+/, '')
    this.#recording = { id, date, recorder: new PlaytestRecorder() }
    const { latest } = this.#now().game
    if (this.#entrance === 'unbroken') this.#entrance = 'save'
    if (latest) this.#enter(latest.tick === 0 ? 'start' : 'save', { ...latest, events: [] })
    this.keep()
  }

  /** Stops, and deletes what was recorded. */
  discard(): void {
    this.#recording = undefined
    this.#slot.clear()
  }

  hear(frame: Frame, cause: Request['type'], input?: Readonly<Input>): void {
    this.#isKept = false
    if (input) this.recorder?.add(input, frame)
    if (cause === 'restart') this.#entrance = 'start'
    // A restart in a later level has to load the first, and a goal may lead back into its own level.
    const hasArrived =
      cause === 'load' ||
      (cause === 'restart' && 'body' in (this.#now().game.progress?.current ?? {})) ||
      frame.events.some(({ type }) => type === 'level')
    if (!hasArrived) return
    if (this.#entrance === 'unbroken') this.recorder?.resume(frame)
    else this.#enter(this.#entrance, frame)
    this.#entrance = 'passage'
  }

  remark(text: string): void {
    this.recorder?.remark(text)
    this.#isKept = false
    this.keep()
  }

  /** Call it whenever the game is saved, so that the two can go on together. */
  keep(): void {
    if (!this.#recording || this.#isKept) return
    this.#isKept = true
    const { recorder, ...about } = this.#recording
    const { game, level } = this.#now()
    this.#slot.write({ ...about, pieces: recorder.pieces, state: this.#stateOf(level, game.snapshot) })
  }

  playtest(): Playtest | undefined {
    if (!this.#recording) return undefined
    const { recorder, id, date } = this.#recording
    return recorder.playtest({ id, name: this.#manifest.name, date })
  }

  #enter(entrance: Entrance, frame: Frame): void {
    const { game, level } = this.#now()
    const brought = game.progress?.brought
    const carried = brought && brought.inventory.length + brought.variables.length > 0 ? brought : undefined
    const played = playedLevelOf(game.logic, this.#manifest.levels?.[level].path)
    this.recorder?.enter({ entrance, level: played, simulation: simulationOf(game.logic), carried }, frame)
    this.#isKept = false
  }

  #stateOf(level: number, snapshot: unknown): string {
    return hashOf([levelKeyOf(this.#manifest, level), snapshot])
  }
}

/** Many games may have one name, so without an id a recording must also be of one of this game's levels. */
function isOf(manifest: Manifest, { name, objectIds }: Logic, level: PlayedLevel): boolean {
  if (manifest.id !== undefined) return true
  if (manifest.levels) return levelsOf(manifest).some(({ path }) => path === level.path)
  return placesOf({ name, others: [], objects: new Set(objectIds) }, [level]).length > 0
}
