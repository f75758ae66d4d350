import { readFile } from 'node:fs/promises'
import { compose, IDENTITY, type Transform } from '../../../core/geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import type { Placed } from '../../../core/level/placement.ts'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import { materialSchema } from '../../../core/level/schema/object.ts'
import { builtMesh, type BuiltShape, type MeshShape } from '../../../core/level/shapes/shapes.ts'
import { surfaceOf } from '../../../core/level/shapes/surface.ts'
import { readImage } from '../../import/images/read-image.ts'
import type { Image } from '../../import/scene.ts'
import { visualFile } from '../../import/visual-file.ts'
import { pathBelow, readIfPresent } from '../../project/project-files.ts'
import { AssetModel } from './asset-model.ts'
import type { Draft } from './draft.ts'
import { splitGlb } from './glb-file.ts'
import { paintOf } from './paint.ts'
import { formKey } from './poses.ts'

const BLOCKOUT = 'Blockout shapes'

/** What the player sees of each object. */
export class Visuals {
  private readonly draft: Draft
  private readonly models = new Map<string, AssetModel>()
  private readonly images = new Map<string, Image>()
  private readonly geometries = new Map<string, object | undefined>()

  constructor(draft: Draft) {
    this.draft = draft
  }

  /** Reads the files that these objects show. One that is missing or broken is the check's to report. */
  async load(placed: Placed[], folder: string, assets: ReadonlyMap<string, AssetInfo>): Promise<void> {
    for (const [source, info] of assets) {
      const glb = splitGlb(await readFile(visualFile(info.key)))
      this.models.set(source, new AssetModel(this.draft, glb, info, this.models.size))
    }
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
    return shape.type === 'mesh'
      ? this.assetNodes(placed, shape, name, stretch)
      : this.builtNodes(placed, shape, name, stretch, carved)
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
    const { draft } = this
    draft.account = BLOCKOUT
    const { texture = '', tile } = materialSchema.parse(object.material ?? {})
    const repeats: Triple | undefined = this.images.has(texture) ? [1 / tile, 1 / tile, 1 / tile] : undefined
    const key = JSON.stringify([carved ? id : formKey(shape, stretch), repeats])
    if (!this.geometries.has(key))
      this.geometries.set(key, this.addGeometry(transformMesh(stretch, carved ?? builtMesh(shape)), repeats))
    const geometry = this.geometries.get(key)
    if (!geometry) return []

    const paint = paintOf(draft, object.material, this.images)
    const mesh = draft.share('meshes', `built ${key} ${paint.key}`, () => ({
      name: shape.type,
      primitives: [{ ...geometry, material: paint.materialFor(repeats !== undefined) }],
    }))
    return [draft.addNode(`${name}_mesh`, IDENTITY, { mesh })]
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
