import {
  Layers,
  OrthographicCamera,
  Plane,
  Raycaster,
  Vector2,
  Vector3,
  type Camera,
  type PerspectiveCamera,
  type Ray,
} from 'three'
import { DEFAULT_LIGHTING } from '../../../core/level/lighting.ts'
import { LevelRenderer, type Shot } from '../../scene/level-renderer.ts'
import { LevelScene } from '../../scene/level-scene.ts'
import type { Editor } from '../document/editor.ts'
import { fieldOfView } from '../workbench/preferences.ts'
import { CameraRig } from './camera-rig.ts'
import type { Drawing } from './drawing.ts'
import { LAYERS } from './layers.ts'
import { LevelView, type Drawn } from './level/level-view.ts'
import { pickAll, type PickHit } from './picking.ts'
import { showMarkers, showVolumes, viewState } from './view-settings.ts'

export const OPENING_EYE = new Vector3(8, 7, 12)

/** A level's 3D view. It draws only when asked to, so whatever changes the scene must call `redraw`. */
export class Viewport {
  readonly editor: Editor
  readonly store: ReturnType<typeof viewState.of>
  readonly renderer = new LevelRenderer()
  readonly canvas = this.renderer.canvas
  readonly scene = new LevelScene()
  /** In CSS pixels. */
  readonly size = new Vector2(1, 1)
  /** How the next frame is lit. */
  shot: Shot = { lighting: DEFAULT_LIGHTING }
  readonly #beforeDraw = new Set<(seconds: number) => void>()
  #borrowed: PerspectiveCamera | undefined
  #requested = false
  #lastDrawn: number | undefined

  /** Asks for one more frame. Called from `beforeDraw`, it keeps an animation going. */
  readonly redraw = (): void => {
    if (!this.#requested) requestAnimationFrame((time) => this.#draw(time))
    this.#requested = true
  }

  readonly rig = new CameraRig(this.redraw)
  readonly level: LevelView

  constructor(editor: Editor) {
    this.editor = editor
    this.store = viewState.of(editor)
    this.level = new LevelView(editor, this.scene, this.redraw)
    this.rig.place(OPENING_EYE, 30, -32, 15)

    this.canvas.tabIndex = 0
    this.canvas.setAttribute('data-level-view', '')
    this.canvas.setAttribute('aria-label', '3D view of the level')
    this.canvas.addEventListener('webglcontextlost', () =>
      this.store.setState({ contextLost: editor.state.isShown }),
    )
    this.canvas.addEventListener('webglcontextrestored', () => this.store.setState({ contextLost: false }))
    this.redrawOn(this.store, showVolumes, showMarkers)
    editor.onClose(fieldOfView.subscribe(() => this.resize(this.size.x, this.size.y)))
    editor.onClose(() => this.renderer.close())
  }

  /** Draws again whenever one of these settings or stores changes. */
  redrawOn(...sources: { subscribe: (listener: () => void) => () => void }[]): void {
    for (const source of sources) this.editor.onClose(source.subscribe(this.redraw))
  }

  get camera(): Camera {
    return this.#borrowed ?? this.rig.camera
  }

  get drawing(): Drawing | undefined {
    return this.#borrowed ? undefined : this.store.getState().drawing
  }

  /** The point on the ground that things go on when nothing else is there. */
  get ground(): Vector3 {
    return new Vector3(0, this.drawing?.floor ?? 0, 0)
  }

  /** Shows the scene through another camera, with that camera's own layers, until given undefined. */
  lookThrough(camera: PerspectiveCamera | undefined): void {
    this.#borrowed = camera
    this.resize(this.size.x, this.size.y)
  }

  /** `listener` is told the time since the last frame, or 0 for the first after a rest. */
  beforeDraw(listener: (seconds: number) => void): () => void {
    this.#beforeDraw.add(listener)
    return () => this.#beforeDraw.delete(listener)
  }

  resize(width: number, height: number): void {
    if (width < 1 || height < 1) return
    this.size.set(width, height)
    this.renderer.resize(width, height, window.devicePixelRatio)
    this.rig.setLens(width / height, fieldOfView.get())
    if (this.#borrowed)
      Object.assign(this.#borrowed, {
        aspect: width / height,
        fov: fieldOfView.get(),
      }).updateProjectionMatrix()
  }

  /** Through a point given in CSS pixels from the top left corner. */
  rayAt(x: number, y: number): Ray {
    const caster = new Raycaster()
    caster.setFromCamera(new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y), this.camera)
    // A straight view also draws what is behind the eye.
    return this.camera instanceof OrthographicCamera ? caster.ray.recast(this.camera.near) : caster.ray
  }

  /** In CSS pixels from the top left corner, or undefined for a point behind the camera. */
  toScreen(point: Vector3): Vector2 | undefined {
    const { x, y, z } = point.clone().project(this.camera)
    return z > 1 ? undefined : new Vector2(((x + 1) / 2) * this.size.x, ((1 - y) / 2) * this.size.y)
  }

  /** Every object that the ray meets, nearest first. */
  pickAll(ray: Ray, wanted: (drawn: Drawn) => boolean = () => true): PickHit[] {
    // What the collision view stands in for can still be clicked.
    const layers = Object.assign(new Layers(), this.#shownLayers().layers)
    layers.enable(LAYERS.game)
    const pick = (under: number): PickHit[] => pickAll(this.level, layers, ray, under, wanted)
    if (!this.drawing) return pick(this.store.getState().section ?? Infinity)
    return this.#drawingAlong(ray)?.pickAll(ray, pick, wanted) ?? pick(Infinity)
  }

  /** The nearest thing that could be stood on or built against. */
  pickSurface(ray: Ray, except?: ReadonlySet<string>): PickHit | undefined {
    const hits = this.pickAll(ray, ({ look, placed }) => look.kind === 'solid' && !except?.has(placed.owner))
    const drawing = this.#drawingAlong(ray)
    return hits.find((hit) => !drawing || drawing.bears(hit))
  }

  /** A ray from the camera meets the drawing. One with which a tool feels about inside the level does not. */
  #drawingAlong({ origin }: Ray): Drawing | undefined {
    return origin.y > this.rig.eye.y - this.rig.camera.near / 2 ? this.drawing : undefined
  }

  /** Where something new goes: on the surface there, else on the ground, else a little way ahead. */
  pointAlong(ray: Ray = this.rayAt(this.size.x / 2, this.size.y / 2)): Vector3 {
    const surface = this.pickSurface(ray)
    if (surface) return surface.point
    const ground = ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -this.ground.y), new Vector3())
    const { focus, forward, distance, straight } = this.rig
    if (ground && (straight ?? ground.distanceTo(ray.origin) < 60 + 2 * distance)) return ground
    return (
      ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(forward, focus), new Vector3()) ?? focus
    )
  }

  #shownLayers(): Camera {
    const { layers } = this.camera
    const show = (layer: number, shown: boolean): void =>
      shown ? layers.enable(layer) : layers.disable(layer)
    const { collision } = this.store.getState()
    show(LAYERS.game, !collision)
    show(LAYERS.collision, collision)
    if (!this.#borrowed) {
      show(LAYERS.inspection, true)
      show(LAYERS.volumes, showVolumes.get())
      show(LAYERS.editing, showMarkers.get())
    }
    return this.camera
  }

  #draw(time: number): void {
    this.#requested = false
    if (this.editor.hidden.aborted) return void (this.#lastDrawn = undefined)
    const seconds = this.#lastDrawn === undefined ? 0 : (time - this.#lastDrawn) / 1000
    for (const listener of this.#beforeDraw) listener(seconds)
    this.#lastDrawn = this.#requested ? time : undefined
    if (this.drawing) return

    const camera = this.#shownLayers()
    const { section } = this.store.getState()
    const clipping =
      section === undefined || this.#borrowed ? [] : [new Plane(new Vector3(0, -1, 0), section)]
    const focus = camera instanceof OrthographicCamera ? this.rig.focus : undefined
    this.renderer.draw(this.scene, camera, { ...this.shot, clipping, focus })
  }
}
