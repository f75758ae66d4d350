import { readFile } from 'node:fs/promises'
import { compose, IDENTITY, type Transform } from '../../../core/geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import { dressingOf, type Dressing } from '../../../core/level/dressing/dressing.ts'
import { LETTER_GLOW } from '../../../core/level/dressing/typeset.ts'
import type { Placed } from '../../../core/level/placement.ts'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import { materialSchema, type Material } from '../../../core/level/schema/object.ts'
import { builtMesh, type BuiltShape, type MeshShape } from '../../../core/level/shapes/shapes.ts'
import { surfaceOf } from '../../../core/level/shapes/surface.ts'
import { readImage } from '../../import/images/read-image.ts'
import type { Image } from '../../import/scene.ts'
import { visualFile } from '../../import/visual-file.ts'
import { pathBelow, readIfPresent } from '../../project/project-files.ts'
import { AssetModel } from './asset-model.ts'
import type { Draft } from './draft.ts'
import { splitGlb } from './glb-file.ts'
import { loadLetterer, type Letterer } from './letters.ts'
import { paintOf } from './paint.ts'
import { formKey } from './poses.ts'

const BLOCKOUT = 'Blockout shapes'

/** What the player sees of each object. */
export class Visuals {
  private readonly draft: Draft
  private readonly models = new Map<string, AssetModel>()
  private readonly images = new Map<string, Image>()
  private readonly geometries = new Map<string, object | undefined>()
  private letterer: Letterer | undefined

  constructor(draft: Draft) {
    this.draft = draft
  }

  /** Reads the files that these objects show. One that is missing or broken is the check's to report. */
  async load(placed: Placed[], folder: string, assets: ReadonlyMap<string, AssetInfo>): Promise<void> {
    for (const [source, info] of assets) {
      const glb = splitGlb(await readFile(visualFile(info.key)))
      this.models.set(source, new AssetModel(this.draft, glb, info, this.models.size))
    }
    if (placed.some((one) => dressingOf(one)?.letterings.length)) this.letterer = await loadLetterer()
    for (const path of new Set(placed.flatMap(({ object }) => object.material?.texture || []))) {
      const bytes = await readIfPresent(pathBelow(folder, path))
      const image = bytes && readImage(bytes)
      if (image && !('fault' in image)) this.images.set(path, image)
    }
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
      const mesh = this.meshOf('part', `${index} ${key}`, () => form, material)
      return mesh === undefined ? [] : this.draft.addNode(`${name}_mesh`, compose(stretch, frame), { mesh })
    })
  }

  private letteringNodes({ letterings, frame }: Dressing, name: string, stretch: Transform): number[] {
    const { draft, letterer } = this
    if (!letterer) return []
    return letterings.map((lettering) => {
      const { at, ...words } = lettering
      const material = { color: words.colour, grid: false, glow: LETTER_GLOW }
      const mesh = this.meshOf('letters', JSON.stringify(words), () => letterer(lettering), material)
      // The mesh is a node of its own, since compressing it changes that node's scale.
      const children = mesh === undefined ? undefined : [draft.addNode(`${name}_letters`, IDENTITY, { mesh })]
      const pose = compose(stretch, compose(frame, at))
      return draft.addNode(`${name}_text`, pose, { children, extras: { lettering: words } })
    })
  }

  private assetNodes(
    { object }: Placed,
    { source, node }: MeshShape,
    name: string,
    stretch: Transform,
  ): number[] {
    const { draft } = this
    const model = this.models.get(source)
    if (!model) return []
    draft.account = source
    const repaint = object.material && paintOf(draft, object.material, this.images)
    const pieces = model.piecesOf(node)
    return pieces.map((piece) =>
      draft.addNode(pieces.length > 1 ? piece.part : `${name}_mesh`, compose(stretch, piece.transform), {
        mesh: model.copyMesh(piece, repaint),
      }),
    )
  }

  /** Its size is in its vertices, so that an engine gets it unscaled, with true normals and even texels. */
  private builtNodes(
    { id, object }: Placed,
    shape: BuiltShape,
    name: string,
    stretch: Transform,
    carved: TriangleMesh | undefined,
  ): number[] {
    const form = (): TriangleMesh => transformMesh(stretch, carved ?? builtMesh(shape))
    const mesh = this.meshOf(shape.type, carved ? id : formKey(shape, stretch), form, object.material)
    return mesh === undefined ? [] : [this.draft.addNode(`${name}_mesh`, IDENTITY, { mesh })]
  }

  /** Forms with the same `identity` are made once. */
  private meshOf(
    name: string,
    identity: unknown,
    form: () => TriangleMesh,
    material: Material | undefined,
  ): number | undefined {
    const { draft } = this
    draft.account = BLOCKOUT
    const { texture = '', tile } = materialSchema.parse(material ?? {})
    const repeats: Triple | undefined = this.images.has(texture) ? [1 / tile, 1 / tile, 1 / tile] : undefined
    const key = JSON.stringify([identity, repeats])
    if (!this.geometries.has(key)) this.geometries.set(key, this.addGeometry(form(), repeats))
    const geometry = this.geometries.get(key)
    if (!geometry) return undefined

    const paint = paintOf(draft, material, this.images)
    return draft.share('meshes', `built ${key} ${paint.key}`, () => ({
      name,
      primitives: [{ ...geometry, material: paint.materialFor(repeats !== undefined) }],
    }))
  }

  /** Nothing for a shape that is cut away altogether. */
  private addGeometry(mesh: TriangleMesh, repeats: Triple | undefined): object | undefined {
    const { draft } = this
    const { positions, normals, uvs } = surfaceOf(mesh, repeats)
    const count = positions.length / 3
    if (count === 0) return undefined
    return {
      attributes: {
        POSITION: draft.addPositions(positions),
        NORMAL: draft.addAttribute(normals, 3),
        TEXCOORD_0: repeats && draft.addAttribute(uvs, 2),
      },
      indices: draft.addIndices(
        new Uint32Array(count).map((_, vertex) => vertex),
        count,
      ),
    }
  }
}
