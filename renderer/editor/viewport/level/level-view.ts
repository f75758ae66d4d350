import { Box3, Color, Matrix4 } from 'three'
import { compose, IDENTITY, toMatrix, type Transform } from '../../../../core/geometry/transform.ts'
import {
  cutsThrough,
  isCut,
  isCuttable,
  loadCarve,
  type Carve,
  type PlacedBlockout,
} from '../../../../core/level/cuts.ts'
import { materialsOf, standsStill } from '../../../../core/level/materials/coats.ts'
import { paintOf } from '../../../../core/level/materials/paint.ts'
import { diffObjects } from '../../../../core/level/patch.ts'
import { place, type Placed } from '../../../../core/level/placement.ts'
import { emptyLevel, playerOf, type Level } from '../../../../core/level/schema/level.ts'
import { lightSchema } from '../../../../core/level/schema/object.ts'
import {
  childrenOf,
  dependantsOf,
  findObject,
  lineageOf,
  withDescendants,
} from '../../../../core/level/structure.ts'
import type { Placement } from '../../../../core/play/view.ts'
import type { GameScene } from '../../../player/game-scene.ts'
import type { Piece } from '../../../scene/batches.ts'
import type { Layer } from '../../../scene/rig.ts'
import type { Actor, LevelScene } from '../../../scene/level-scene.ts'
import type { GhostPose } from '../../../scene/ghost.ts'
import type { Editor, EditorState } from '../../document/editor.ts'
import { BoxGrid } from './box-grid.ts'
import { lookOf, type Look, type LookContext } from './looks.ts'
import { Models } from './models.ts'
import { SharedResources } from './shared-resources.ts'
import { loadMap } from './textures.ts'

/** A placed object as it is drawn now. */
export interface Drawn {
  placed: Placed
  look: Look
  matrix: Matrix4
  /** Of its pieces, in its own space and in the world. Empty for a plain group. */
  localBox: Box3
  box: Box3
  visible: boolean
  cuts: PlacedBlockout[]
  actor: Actor
  /** Of the look's fixed pieces, if it has any. */
  fixed?: Actor
}

/** What the view follows. */
interface Shown {
  level: Level
  selection: readonly string[]
  setAside: ReadonlySet<string> | undefined
  /** During a walk nothing is hidden, isolated or selected. */
  walking: boolean
}

const SELECTED = new Color(1.25, 1.15, 0.9)
const NOTHING: Shown = { level: emptyLevel(''), selection: [], setAside: undefined, walking: false }

/** The level as three.js draws it. It holds no truth of its own, and redoes only what an edit touched. */
export class LevelView implements GameScene {
  /** By the id of the object in the level. An instance has several. */
  readonly drawn = new Map<string, Drawn[]>()

  readonly grid = new BoxGrid<Drawn>()
  /** Goes up whenever anything here is drawn differently. */
  revision = 0
  readonly #cuts = new Set<Drawn>()
  readonly #scene: LevelScene
  readonly #resources = new SharedResources()
  readonly #editor: Editor
  readonly #models: Models
  readonly #placements = new Map<string, Placement & { mount?: Transform }>()
  readonly #imageVersions = new Map<string, number>()
  readonly #changed: () => void
  #shown = NOTHING
  #selected = new Set<string>()
  #carve: Carve | undefined

  constructor(editor: Editor, scene: LevelScene, changed: () => void) {
    this.#scene = scene
    this.#editor = editor
    this.#models = new Models(editor, (source) =>
      this.#refreshWhere(({ object }) => object.shape?.type === 'mesh' && object.shape.source === source),
    )
    this.#changed = () => {
      this.revision++
      changed()
    }

    const follow = ({ document: { level }, selection, setAside, mode }: EditorState): void =>
      this.#show({ level, selection, setAside, walking: mode === 'walking' })
    follow(editor.state)
    editor.subscribe(follow)
    editor.onDiskChange('files-changed', (paths) => this.#reloadImages(paths))
  }

  #show(shown: Shown): void {
    const before = this.#shown
    this.#shown = shown
    const { level } = shown
    const everything =
      shown.setAside !== before.setAside ||
      shown.walking !== before.walking ||
      level.player !== before.level.player
    const { added, removed } = diffObjects(before.level.objects, level.objects)
    // A parent is drawn differently once it has children, or has lost them.
    const touched = [...added, ...removed].map(([, object]) => object)
    const edited = everything
      ? [...this.drawn.keys(), ...level.objects.map(({ id }) => id)]
      : touched.map(({ id }) => id)
    const stale = new Set([
      ...dependantsOf(before.level, edited),
      ...dependantsOf(level, edited),
      ...touched.flatMap(({ parent }) => parent ?? []),
    ])

    const wasSelected = this.#selected
    this.#selected = withDescendants(level, shown.walking ? [] : shown.selection)
    this.#refresh(stale)
    const toggled = [...wasSelected, ...this.#selected].filter(
      (id) => wasSelected.has(id) !== this.#selected.has(id),
    )
    for (const id of toggled) for (const drawn of this.drawn.get(id) ?? []) this.#put(drawn)
    if (shown.selection !== before.selection) this.#changed()
  }

  /** Lets a game move, hide and darken what is drawn. The level itself is untouched. */
  place(id: string, placement: Placement, mount?: Transform): void {
    this.#placements.set(id, { ...placement, mount })
    const drawn = this.find(id)
    if (drawn) this.#put(drawn)
    this.#changed()
  }

  clipSeconds(id: string, clip: string | undefined): number | undefined {
    return this.find(id)?.actor.puppet?.secondsOf(clip)
  }

  animate(id: string, layers: Layer[]): void {
    const drawn = this.find(id)
    if (drawn) this.#scene.playClips(drawn.actor, layers)
  }

  piecesOf(id: string): Piece[] {
    const drawn = this.find(id)
    if (drawn?.look.kind !== 'solid') return []
    const pose = new Matrix4().fromArray(toMatrix(drawn.placed.transform))
    return drawn.look.pieces.map((piece) => ({ ...piece, matrix: pose.clone().multiply(piece.matrix) }))
  }

  showGhost(pose: GhostPose | undefined): void {
    this.#scene.showGhost(pose)
  }

  /** By placed id, which for a member of an instance starts with the instance's. */
  find(id: string): Drawn | undefined {
    const owners = id.split('/').map((_, count, parts) => parts.slice(0, count + 1).join('/'))
    return owners.flatMap((owner) => this.drawn.get(owner) ?? []).find(({ placed }) => placed.id === id)
  }

  /** Of these objects and their descendants, or of everything in sight. */
  boundsOf(ids?: Iterable<string>): Box3 {
    const box = new Box3()
    for (const id of ids ? withDescendants(this.#shown.level, ids) : this.drawn.keys()) {
      for (const drawn of this.drawn.get(id) ?? []) if (ids ?? drawn.visible) box.union(drawn.box)
    }
    return box
  }

  /** Goes up when the image changes on disk. */
  versionOf(path: string): number {
    return this.#imageVersions.get(path) ?? 0
  }

  #reloadImages(paths: string[]): void {
    for (const path of paths) this.#imageVersions.set(path, (this.#imageVersions.get(path) ?? 0) + 1)
    this.#refreshWhere(({ object }) =>
      materialsOf(object).some((material) =>
        Object.values(paintOf(material).maps).some(({ path }) => paths.includes(path)),
      ),
    )
  }

  #refreshWhere(test: (placed: Placed, drawn: Drawn) => boolean): void {
    this.#refresh(new Set(this.#ownersWhere(test)))
  }

  #ownersWhere(test: (placed: Placed, drawn: Drawn) => boolean): string[] {
    const owners: string[] = []
    for (const [id, all] of this.drawn) if (all.some((drawn) => test(drawn.placed, drawn))) owners.push(id)
    return owners
  }

  #refresh(ids: Set<string>): void {
    if (ids.size === 0) return
    const { level } = this.#shown
    const placements = new Map<string, Placed[]>()
    const dropped: Drawn[] = []
    const replace = (id: string): void => {
      const object = findObject(level, id)
      if (object) placements.set(id, place(level, object))
      for (const drawn of this.drawn.get(id) ?? []) dropped.push(this.#drop(drawn))
      this.drawn.delete(id)
    }
    ids.forEach(replace)

    const movedCuts = [...dropped.map(({ placed }) => placed), ...[...placements.values()].flat()].filter(
      isCut,
    )
    if (movedCuts.length > 0)
      this.#ownersWhere((placed) => isCuttable(placed) && cutsThrough(placed, movedCuts).length > 0).forEach(
        replace,
      )
    const cuts = [...[...this.#cuts].map(({ placed }) => placed), ...[...placements.values()].flat()].filter(
      isCut,
    )
    if (cuts.length > 0 && !this.#carve) this.#startCarving()

    const context = this.#lookContext()
    for (const [id, all] of placements)
      this.drawn.set(
        id,
        all.map((placed) => this.#draw(placed, cuts, context)),
      )
    this.#resources.freeUnused(dropped.flatMap(({ look }) => look.receipt))
    this.#changed()
  }

  #startCarving(): void {
    loadCarve()
      .then((carve) => {
        if (this.#carve) return
        this.#carve = carve
        this.#refreshWhere((_, { cuts }) => cuts.length > 0)
      })
      .catch(this.#editor.reportError)
  }

  #lookContext(): LookContext {
    const texture: LookContext['texture'] = (file, kind) => {
      const version = this.versionOf(file.path)
      return {
        key: `image ${JSON.stringify([file, kind, version])}`,
        load: () => loadMap(this.#editor, file, kind, version, this.#changed),
      }
    }
    return {
      resources: this.#resources,
      models: this.#models,
      player: playerOf(this.#shown.level),
      texture,
      standsStill: (placed) => standsStill(this.#shown.level, placed),
      walking: this.#shown.walking,
      carve: this.#carve,
    }
  }

  #draw(placed: Placed, allCuts: PlacedBlockout[], context: LookContext): Drawn {
    const cuts = isCuttable(placed) ? cutsThrough(placed, allCuts) : []
    const look = lookOf(placed, cuts, childrenOf(this.#shown.level, placed.object.id).length > 0, context)
    const localBox = new Box3()
    for (const { geometry, matrix } of look.pieces) {
      if (!geometry.boundingBox) geometry.computeBoundingBox()
      localBox.union((geometry.boundingBox ?? localBox).clone().applyMatrix4(matrix))
    }
    const { light } = placed.object
    const drawn: Drawn = {
      placed,
      look,
      matrix: new Matrix4(),
      localBox,
      box: new Box3(),
      visible: false,
      cuts,
      fixed: look.fixed && { pieces: look.fixed, lamps: [] },
      actor: {
        pieces: [...(look.animated ?? look).pieces, ...look.outlines],
        puppet: look.animated?.puppet,
        lamps: light ? [{ ...lightSchema.parse(light), matrix: new Matrix4() }] : [],
      },
    }
    if (isCut(placed)) this.#cuts.add(drawn)

    this.#put(drawn)
    return drawn
  }

  #put(drawn: Drawn): void {
    const { placed, actor, matrix } = drawn
    const { level, setAside, walking } = this.#shown
    const {
      motion = IDENTITY,
      mount = IDENTITY,
      shown = true,
      lit = true,
    } = this.#placements.get(placed.id) ?? {}
    const lineage = lineageOf(level, placed.owner)
    const tuckedAway = lineage.some(({ hidden }) => hidden) || setAside?.has(placed.owner)
    drawn.visible = shown && (walking || !tuckedAway)
    matrix.fromArray(toMatrix(motion === IDENTITY ? placed.transform : compose(motion, placed.transform)))
    drawn.box.copy(drawn.localBox).applyMatrix4(matrix)
    this.grid.put(drawn)

    const tint = this.#selected.has(placed.owner) ? SELECTED : undefined
    this.#scene.put(actor, { matrix, shown: drawn.visible, lit, tint })
    if (!drawn.fixed) return
    const mounted = new Matrix4().fromArray(toMatrix(compose(mount, placed.transform)))
    this.#scene.put(drawn.fixed, { matrix: mounted, shown: drawn.visible, lit, tint })
  }

  #drop(drawn: Drawn): Drawn {
    this.#scene.take(drawn.actor)
    if (drawn.fixed) this.#scene.take(drawn.fixed)
    this.#cuts.delete(drawn)

    this.grid.remove(drawn)
    this.#resources.release(drawn.look.receipt)
    return drawn
  }
}
