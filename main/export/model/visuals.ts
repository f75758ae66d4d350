import { readFile } from 'node:fs/promises'
import { compose, frameOf, IDENTITY, type Transform } from '../../../core/geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import { dressingOf, type Dressing } from '../../../core/level/dressing/dressing.ts'
import { LETTER_GLOW } from '../../../core/level/dressing/typeset.ts'
import { coatsOf, standsStill } from '../../../core/level/materials/coats.ts'
import type { Placed } from '../../../core/level/placement.ts'
import type { Animated } from '../../../core/play/baked.ts'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import type { Material } from '../../../core/level/schema/material.ts'
import { facesOf, keepFaces, onlyFaces, type FacedMesh } from '../../../core/level/shapes/faces.ts'
import { builtMesh, type BuiltShape, type MeshShape } from '../../../core/level/shapes/shapes.ts'
import { surfaceOf, type Surface } from '../../../core/level/shapes/surface.ts'
import { visualFile } from '../../import/visual-file.ts'
import { AssetModel } from './asset-model.ts'
import type { Draft } from './draft.ts'
import { splitGlb } from './glb-file.ts'
import { loadLetterer, type Letterer } from './letters.ts'
import { Paints } from './paint.ts'
import { formKey } from './poses.ts'
import { tangentsOf } from './texture-space.ts'

const BLOCKOUT = 'Blockout shapes'

/** What the player sees of each object. */
export class Visuals {
  private readonly draft: Draft
  private readonly models = new Map<string, AssetModel>()
  private readonly level: Level
  private readonly paints: Paints
  private readonly geometries = new Map<string, object | undefined>()
  private readonly animated: Set<string>
  private letterer: Letterer | undefined

  constructor(draft: Draft, level: Level, animations: Animated[] = []) {
    this.animated = new Set(animations.map(({ object }) => object))
    this.draft = draft
    this.level = level
    this.paints = new Paints(draft)
  }

  /** Reads the files that these objects show. One that is missing or broken is the check's to report. */
  async load(placed: Placed[], folder: string, assets: ReadonlyMap<string, AssetInfo>): Promise<void> {
    for (const [source, info] of assets) {
      const glb = splitGlb(await readFile(visualFile(info.key)))
      this.models.set(source, new AssetModel(this.draft, glb, info, this.models.size))
    }
    if (placed.some((one) => dressingOf(one)?.letterings.length)) this.letterer = await loadLetterer()
    await this.paints.load(placed, folder)
  }

  /** `stretch` takes the object's own space to its node's. `carved` is its shape less any cuts. */
  nodesOf(placed: Placed, name: string, stretch: Transform, carved?: TriangleMesh): number[] {
    const { shape, role } = placed.object
    if (!shape || !traitsOf(role).seen) return []
    if (shape.type === 'mesh') return this.assetNodes(placed, shape, name, stretch)
    const dressing = dressingOf(placed)
    const body = dressing?.parts.length
      ? this.partNodes(placed, dressing, name, stretch, false)
      : this.builtNodes(placed, shape, name, stretch, carved)
    return dressing ? [...body, ...this.letteringNodes(dressing, name, stretch)] : body
  }

  /** A node for what stays put while the object moves, if anything does. `frame` is the pose of the object's node. */
  fixedNodesOf(placed: Placed, name: string, frame: Transform, stretch: Transform): number[] {
    const dressing = dressingOf(placed)
    const children = dressing ? this.partNodes(placed, dressing, name, stretch, true) : []
    const extras = { fixedPartOf: placed.id }
    return children.length > 0 ? [this.draft.addNode(`${name}_fixed`, frame, { children, extras })] : []
  }

  private partNodes(
    { object }: Placed,
    { parts, frame, key }: Dressing,
    name: string,
    stretch: Transform,
    areFixed: boolean,
  ): number[] {
    return parts.flatMap(({ mesh: form, colour, fixed = false }, index) => {
      if (fixed !== areFixed) return []
      const material = { ...object.material, color: colour, grid: false }
      const mesh = this.meshOf(
        'part',
        this.primitivesOf(`${index} ${key}`, () => form, material),
      )
      return mesh === undefined ? [] : this.draft.addNode(`${name}_mesh`, compose(stretch, frame), { mesh })
    })
  }

  private letteringNodes({ letterings, frame }: Dressing, name: string, stretch: Transform): number[] {
    const { draft, letterer } = this
    if (!letterer) return []
    return letterings.map((lettering) => {
      const { at, ...words } = lettering
      const material = { color: words.colour, grid: false, glow: LETTER_GLOW }
      const mesh = this.meshOf(
        'letters',
        this.primitivesOf(words, () => letterer(lettering), material),
      )
      // The mesh is a node of its own, since compressing it changes that node's scale.
      const children = mesh === undefined ? undefined : [draft.addNode(`${name}_letters`, IDENTITY, { mesh })]
      const pose = compose(stretch, compose(frame, at))
      return draft.addNode(`${name}_text`, pose, { children, extras: { lettering: words } })
    })
  }

  private assetNodes(
    placed: Placed,
    { source, node }: MeshShape,
    name: string,
    stretch: Transform,
  ): number[] {
    const { draft } = this
    const model = this.models.get(source)
    if (!model) return []
    draft.account = source
    const { material } = placed.object
    const repaint = material && this.paints.repaintOf(material, standsStill(this.level, placed))
    const isAnimated = this.animated.has(placed.id)
    const pieces = model.piecesOf(node).filter(({ moves }) => !(isAnimated && moves))
    const still = pieces.map((piece) =>
      draft.addNode(pieces.length > 1 ? piece.part : `${name}_mesh`, compose(stretch, piece.transform), {
        mesh: model.copyMesh(piece, repaint),
      }),
    )
    return isAnimated
      ? [...still, ...model.rigNodesOf({ id: placed.id, name, part: node }, stretch, repaint)]
      : still
  }

  /** Its size is in its vertices, so that an engine gets it unscaled, with true normals and even texels. */
  private builtNodes(
    { id, object, transform }: Placed,
    shape: BuiltShape,
    name: string,
    stretch: Transform,
    carved: TriangleMesh | undefined,
  ): number[] {
    const solid = carved ? keepFaces(builtMesh(shape), carved) : builtMesh(shape)
    const primitives = coatsOf(object, facesOf(solid)).flatMap(({ material, faces }) => {
      const form = (): FacedMesh => {
        const part = onlyFaces(solid, faces)
        return { ...part, ...transformMesh(stretch, part) }
      }
      const identity = [carved ? id : formKey(shape, stretch), faces]
      return this.primitivesOf(identity, form, material, frameOf(transform))
    })
    const mesh = this.meshOf(shape.type, primitives)
    return mesh === undefined ? [] : [this.draft.addNode(`${name}_mesh`, IDENTITY, { mesh })]
  }

  /** Nothing for a shape that is cut away altogether. */
  private meshOf(name: string, primitives: object[]): number | undefined {
    if (primitives.length === 0) return undefined
    return this.draft.share('meshes', `built ${JSON.stringify(primitives)}`, () => ({ name, primitives }))
  }

  /** One, or none for an empty form. Forms with the same `identity` are made once. `frame` is where it stands in the world. */
  private primitivesOf(
    identity: unknown,
    form: () => FacedMesh,
    material: Material | undefined,
    frame = IDENTITY,
  ): object[] {
    this.draft.account = BLOCKOUT
    const paint = this.paints.paintOf(material)
    const { tiling, maps } = paint
    const mapping = tiling && { ...tiling, space: tiling.align === 'world' ? frame : IDENTITY }
    const isBumpy = maps.normal !== undefined
    const key = JSON.stringify([identity, mapping, isBumpy])
    if (!this.geometries.has(key))
      this.geometries.set(key, this.addGeometry(surfaceOf(form(), mapping), isBumpy))
    const geometry = this.geometries.get(key)
    return geometry ? [{ ...geometry, material: this.paints.add(paint) }] : []
  }

  private addGeometry(surface: Surface, isBumpy: boolean): object | undefined {
    const { draft } = this
    const { positions, normals, uvs } = surface
    const count = positions.length / 3
    if (count === 0) return undefined
    const indices = new Uint32Array(count).map((_, vertex) => vertex)
    return {
      attributes: {
        POSITION: draft.addPositions(positions),
        NORMAL: draft.addAttribute(normals, 3),
        TEXCOORD_0: uvs.length > 0 ? draft.addAttribute(uvs, 2) : undefined,
        TANGENT: isBumpy ? draft.addAttribute(tangentsOf(surface, indices), 4) : undefined,
      },
      indices: draft.addIndices(indices, count),
    }
  }
}
