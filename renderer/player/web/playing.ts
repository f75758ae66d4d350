import { messageOf } from '../../../core/level/input-error.ts'
import type { Archive } from '../../../core/package/archive.ts'
import type { CampaignSnapshot } from '../../../core/play/campaign/campaign.ts'
import type { Snapshot } from '../../../core/play/simulation.ts'
import { LevelRenderer } from '../../scene/level-renderer.ts'
import { createEyeCamera } from '../../scene/level-scene.ts'
import { disposeModel } from '../../scene/load-model.ts'
import { Game } from '../game.ts'
import { hasScreen } from '../hud-state.ts'
import { fetchAhead, loadLevel, type LoadedLevel } from './load-level.ts'
import { PackageScene } from './package-scene.ts'
import { Playtesting } from './playtesting.ts'
import type { SaveSlot } from './save-slot.ts'
import { qualityOf, readSettings, writeSettings, type Settings } from './settings.ts'
import type { Store } from './store.ts'

const SAVE_EVERY_MS = 2000

/** The player is waiting for another level. */
export interface Travel {
  name: string
  /** Of its download. */
  fraction?: number
  failure?: string
}

export interface PlayingOptions {
  archive: Archive
  /** The one that it begins in. */
  level: LoadedLevel
  saved?: CampaignSnapshot
  slot: SaveSlot
  store: Store
  parent: HTMLElement
  onTravel: (travel: Travel | undefined) => void
  onFailure: (error: Error) => void
}

/** A package being played in an element: it draws, keeps the settings, and saves progress as it goes. It starts paused. */
export class Playing {
  readonly game: Game
  readonly playtesting: Playtesting
  settings: Settings
  /** Whether it went on from a saved game. */
  readonly resumed: boolean
  readonly archive: Archive
  readonly #slot: SaveSlot
  readonly #onTravel: PlayingOptions['onTravel']
  readonly #store: Store
  readonly #renderer = new LevelRenderer()
  readonly #camera = createEyeCamera()
  readonly #closed = new AbortController()
  #level: LoadedLevel
  #scene: PackageScene
  /** The addresses of the level's pictures that have been shown. */
  readonly #pictures = new Map<string, string>()
  #saved: Snapshot | undefined
  #lastFrame: number | undefined
  /** A frame is drawn only if something has changed. */
  #stale = true

  constructor({ archive, level, saved, slot, store, parent, onTravel, onFailure }: PlayingOptions) {
    const { signal } = this.#closed
    const canvas = this.#renderer.canvas
    this.archive = archive
    this.#level = level
    this.#slot = slot
    this.#onTravel = onTravel
    this.#store = store
    this.settings = readSettings(store)
    this.#scene = new PackageScene(level)

    canvas.tabIndex = 0
    canvas.setAttribute('aria-label', archive.manifest.name)
    parent.append(canvas)

    this.resumed = saved !== undefined
    this.playtesting = new Playtesting({
      manifest: archive.manifest,
      store,
      logic: level.baked.logic,
      saved,
      now: () => ({ game: this.game, level: this.#level.number }),
    })
    this.game = new Game({
      baked: level.baked,
      name: archive.manifest.name,
      campaign: { paths: archive.levels.map(({ path }) => path), onLeave: () => this.travel() },
      saved,
      surface: canvas,
      scene: {
        place: (...placing) => this.#scene.place(...placing),
        showGhost: (pose) => this.#scene.showGhost(pose),
        clipSeconds: (id, clip) => this.#scene.clipSeconds(id, clip),
        animate: (id, layers) => this.#scene.animate(id, layers),
        piecesOf: (id) => this.#scene.piecesOf(id),
      },
      sound: {
        // Decoding takes the buffer away, so it gets a copy.
        load: (source) =>
          Promise.resolve(this.#level.sounds.get(source)?.slice().buffer ?? new ArrayBuffer(0)),
        volume: () => this.settings.volume,
        failed: (source) => console.warn(`The sound "${source}" could not be played.`),
      },
      pictureUrl: (path) => this.#pictureUrl(path),
      look: () => ({ speed: this.settings.lookSpeed, invert: this.settings.invertLook === 1 }),
      onEscape: () => this.setPaused(!this.game.hud.paused),
      redraw: () => (this.#stale = true),
      onFrame: (...played) => this.playtesting.hear(...played),
      onFailure,
    })
    this.game.setPaused(true)
    let { progress } = this.game
    this.game.subscribe(() => {
      const hasArrived = progress !== (progress = this.game.progress) && !this.game.isBetweenLevels
      if (hasArrived) onTravel(undefined)
      if (hasArrived || this.game.hud.status.won) this.#save()
    })
    void fetchAhead(archive, level)

    const saving = setInterval(() => this.#save(), SAVE_EVERY_MS)
    const resizing = new ResizeObserver(() => this.#fit())
    resizing.observe(parent)
    window.addEventListener('pagehide', () => this.#save(), { signal })
    window.addEventListener('blur', () => hasScreen(this.game.hud) || this.setPaused(true), { signal })
    canvas.addEventListener('webglcontextrestored', () => (this.#stale = true))
    signal.addEventListener('abort', () => {
      clearInterval(saving)
      resizing.disconnect()
    })
    requestAnimationFrame((time) => this.#draw(time))
  }

  setPaused(paused: boolean): void {
    if (this.game.hud.status.won) return
    this.game.setPaused(paused)
    this.#stale = true
    this.#save()
  }

  /** Brings the level that the player has left for. If that fails, it can be called again. */
  travel(): void {
    const number = this.game.progress?.level ?? 0
    const { name } = this.archive.levels[number]
    this.#onTravel({ name })
    loadLevel(this.archive, number, (fraction) => this.#onTravel({ name, fraction }))
      .then((level) => this.#enter(level))
      .catch((error: unknown) => {
        this.#onTravel({ name, failure: messageOf(error) })
        this.game.setPaused(true)
      })
  }

  change(settings: Settings): void {
    this.settings = settings
    writeSettings(this.#store, settings)
    this.#fit()
  }

  close(): void {
    this.#save()
    this.#closed.abort()
    this.game.close()
    this.#dropLevel()
    this.#renderer.close()
    this.#renderer.canvas.remove()
  }

  #enter(level: LoadedLevel): void {
    if (this.#closed.signal.aborted) return disposeModel(level.model)
    this.#dropLevel()
    this.#level = level
    this.#scene = new PackageScene(level)
    this.game.enter(level.baked)
    void fetchAhead(this.archive, level)
  }

  #dropLevel(): void {
    for (const root of [this.#level.model, this.#scene, this.#scene.surfaces])
      disposeModel(root, this.game.items.materials)
    this.#level.skyImage?.texture.dispose()
    for (const address of this.#pictures.values()) URL.revokeObjectURL(address)
    this.#pictures.clear()
  }

  #pictureUrl(path: string): string | undefined {
    const bytes = this.#level.pictures.get(path)
    if (bytes && !this.#pictures.has(path)) this.#pictures.set(path, URL.createObjectURL(new Blob([bytes])))
    return this.#pictures.get(path)
  }

  /** A game that is won, or has not begun, leaves nothing to go on from. Between two levels, the last save stands. */
  #save(): void {
    this.playtesting.keep()
    const { snapshot, progress, logic, latest, isBetweenLevels } = this.game
    if (!snapshot || !progress || !latest || isBetweenLevels || snapshot === this.#saved) return
    this.#saved = snapshot
    const footing = { grounded: latest.ground !== 'none', crouching: latest.crouching }
    const isUnderWay = snapshot.tick > 0 && !snapshot.puzzle.won
    this.#slot.write(isUnderWay ? { ...progress, logic, snapshot, footing } : undefined)
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.#renderer.canvas
    if (width < 1 || height < 1) return
    this.#renderer.resize(width, height, window.devicePixelRatio * this.settings.resolution)
    Object.assign(this.#camera, {
      aspect: width / height,
      fov: this.settings.fieldOfView,
    }).updateProjectionMatrix()
    this.#stale = true
  }

  #draw(time: number): void {
    if (this.#closed.signal.aborted) return
    requestAnimationFrame((next) => this.#draw(next))
    const seconds = (time - (this.#lastFrame ?? time)) / 1000
    this.#lastFrame = time
    if (!this.#stale) return
    this.#stale = false
    if (!this.game.draw(this.#camera, seconds)) return
    const { lighting, skyImage } = this.#scene
    this.#renderer.draw(this.#scene, this.#camera, { lighting, skyImage, quality: qualityOf(this.settings) })
  }
}
