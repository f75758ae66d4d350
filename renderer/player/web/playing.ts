import { formatSave, levelKeyOf, parseSave } from '../../../core/package/saved-game.ts'
import { NOTHING_CARRIED } from '../../../core/play/campaign/travel.ts'
import type { Snapshot } from '../../../core/play/simulation.ts'
import { closeRenderer, createEyeCamera, createRenderer } from '../../scene/level-scene.ts'
import { disposeModel } from '../../scene/load-model.ts'
import { Game } from '../game.ts'
import { hasScreen } from '../hud-state.ts'
import type { LoadedLevel } from './load-level.ts'
import { PackageScene } from './package-scene.ts'
import { readSettings, writeSettings, type Settings } from './settings.ts'
import type { Store } from './store.ts'

const SAVE_EVERY_MS = 2000

/** A package being played in an element: it draws, keeps the settings, and saves progress as it goes. It starts paused. */
export class Playing {
  readonly game: Game
  settings: Settings
  /** Whether it went on from a saved game. */
  readonly resumed: boolean
  readonly #level: LoadedLevel
  readonly #store: Store
  readonly #renderer = createRenderer()
  readonly #camera = createEyeCamera()
  readonly #scene: PackageScene
  readonly #closed = new AbortController()
  #saved: Snapshot | undefined
  #lastFrame: number | undefined
  /** A frame is drawn only if something has changed. */
  #stale = true

  constructor(level: LoadedLevel, parent: HTMLElement, store: Store, onFailure: (error: Error) => void) {
    const { signal } = this.#closed
    const canvas = this.#renderer.domElement
    this.#level = level
    this.#store = store
    this.settings = readSettings(store)
    this.#scene = new PackageScene(level.model, level.baked.logic)

    canvas.tabIndex = 0
    canvas.setAttribute('aria-label', level.manifest.name)
    parent.append(canvas)

    const pictures = new Map(
      [...level.pictures].map(([path, bytes]) => [path, URL.createObjectURL(new Blob([bytes]))]),
    )
    const saved = this.#readSave()
    this.resumed = saved !== undefined
    this.game = new Game({
      baked: level.baked,
      saved: saved && { level: 0, current: saved, brought: NOTHING_CARRIED, left: [null] },
      surface: canvas,
      scene: this.#scene,
      sound: {
        // Decoding takes the buffer away, so it gets a copy.
        load: (source) => Promise.resolve(level.sounds.get(source)?.slice().buffer ?? new ArrayBuffer(0)),
        volume: () => this.settings.volume,
        failed: (source) => console.warn(`The sound "${source}" could not be played.`),
      },
      pictureUrl: (path) => pictures.get(path),
      look: () => ({ speed: this.settings.lookSpeed, invert: this.settings.invertLook === 1 }),
      onEscape: () => this.setPaused(!this.game.hud.paused),
      redraw: () => (this.#stale = true),
      onFailure,
    })
    this.game.setPaused(true)
    this.game.subscribe(() => this.game.hud.status.won && this.#save())

    const saving = setInterval(() => this.#save(), SAVE_EVERY_MS)
    const resizing = new ResizeObserver(() => this.#fit())
    resizing.observe(parent)
    window.addEventListener('pagehide', () => this.#save(), { signal })
    window.addEventListener('blur', () => hasScreen(this.game.hud) || this.setPaused(true), { signal })
    canvas.addEventListener('webglcontextrestored', () => (this.#stale = true))
    signal.addEventListener('abort', () => {
      clearInterval(saving)
      resizing.disconnect()
      for (const address of pictures.values()) URL.revokeObjectURL(address)
    })
    this.#renderer.setAnimationLoop((time) => this.#draw(time))
  }

  setPaused(paused: boolean): void {
    if (this.game.hud.status.won) return
    this.game.setPaused(paused)
    this.#stale = true
    this.#save()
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
    disposeModel(this.#level.model)
    closeRenderer(this.#renderer)
    this.#renderer.domElement.remove()
  }

  get #saveKey(): string {
    return `save ${levelKeyOf(this.#level.manifest)}`
  }

  #readSave(): Snapshot | undefined {
    try {
      return parseSave(this.#store.get(this.#saveKey) ?? '', this.#level.manifest, this.#level.baked.logic)
    } catch {
      return undefined
    }
  }

  /** A game that is won, or has not begun, leaves nothing to go on from. */
  #save(): void {
    const { snapshot } = this.game
    if (!snapshot || snapshot === this.#saved) return
    this.#saved = snapshot
    const isUnderWay = snapshot.tick > 0 && !snapshot.puzzle.won
    this.#store.set(this.#saveKey, isUnderWay ? formatSave(this.#level.manifest, snapshot) : '')
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement
    if (width < 1 || height < 1) return
    this.#renderer.setDrawingBufferSize(width, height, window.devicePixelRatio * this.settings.resolution)
    Object.assign(this.#camera, {
      aspect: width / height,
      fov: this.settings.fieldOfView,
    }).updateProjectionMatrix()
    this.#stale = true
  }

  #draw(time: number): void {
    const seconds = (time - (this.#lastFrame ?? time)) / 1000
    this.#lastFrame = time
    if (!this.#stale) return
    this.#stale = false
    if (!this.game.draw(this.#camera, seconds)) return
    this.#scene.light(this.#level.manifest.lighting, this.#camera.position)
    this.#renderer.render(this.#scene, this.#camera)
  }
}
