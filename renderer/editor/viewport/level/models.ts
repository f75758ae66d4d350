import { InstancedMesh, Matrix4, type Object3D } from 'three'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import type { Piece } from '../../../scene/batches.ts'
import { disposeModel, loadModel, meshesOf } from '../../../scene/load-model.ts'
import { visualUrl } from '../../backend/assets.ts'
import type { Editor } from '../../document/editor.ts'
import { LAYERS } from '../layers.ts'

export interface Model {
  info: AssetInfo
  root: Object3D
}

/** The drawable form of each asset in use. It tells when one arrives or is replaced. */
export class Models {
  readonly #loaded = new Map<string, Model>()
  /** By source, the conversion that is loaded or on its way. */
  readonly #wanted = new Map<string, string | undefined>()
  readonly #editor: Editor
  readonly #changed: (source: string) => void

  constructor(editor: Editor, changed: (source: string) => void) {
    this.#editor = editor
    this.#changed = changed
    editor.assets.store.subscribe(({ assets }) => {
      for (const source of this.#wanted.keys())
        this.#load(source, assets.get(source)?.info).catch(editor.reportError)
    })
    editor.onClose(() => {
      for (const { root } of this.#loaded.values()) disposeModel(root)
      this.#wanted.clear()
    })
  }

  /** Starts loading it if need be. */
  get(source: string): Model | undefined {
    if (!this.#wanted.has(source)) {
      this.#wanted.set(source, undefined)
      // Later, since this may be called while a component is drawn.
      Promise.resolve()
        .then(async () => this.#load(source, await this.#editor.assets.info(source)))
        .catch(this.#editor.reportError)
    }
    return this.#loaded.get(source)
  }

  /** It is known before the model has loaded. */
  infoOf(source: string): AssetInfo | undefined {
    return this.#loaded.get(source)?.info ?? this.#editor.assets.all.get(source)?.info
  }

  async #load(source: string, info: AssetInfo | undefined): Promise<void> {
    if (!info || !this.#wanted.has(source) || this.#wanted.get(source) === info.key) return
    this.#wanted.set(source, info.key)
    const { scene } = await loadModel(visualUrl(info.key))
    if (this.#wanted.get(source) !== info.key) return disposeModel(scene)
    const old = this.#loaded.get(source)
    this.#loaded.set(source, { info, root: scene })
    this.#changed(source)
    if (old) disposeModel(old.root)
  }
}

const piecesByPart = new WeakMap<Model, Map<string | undefined, Piece[]>>()

/** Of the whole model, or of one part about its own pivot. */
export function piecesOf(model: Model, partName: string | undefined): Piece[] {
  const known = piecesByPart.get(model) ?? new Map<string | undefined, Piece[]>()
  piecesByPart.set(model, known)
  const pieces = known.get(partName) ?? gatherPieces(model, partName)
  known.set(partName, pieces)
  return pieces
}

function gatherPieces({ info, root }: Model, partName: string | undefined): Piece[] {
  const [x, y, z] = info.parts.find(({ name }) => name === partName)?.origin ?? [0, 0, 0]
  const recentre = new Matrix4().makeTranslation(-x, -y, -z)
  const nodes = root.children.filter((node) => partName === undefined || node.userData.part === partName)
  return nodes.flatMap(meshesOf).flatMap((mesh) => {
    const matrix = recentre.clone().multiply(mesh.matrixWorld)
    const matrices =
      mesh instanceof InstancedMesh
        ? Array.from({ length: mesh.count }, (_, index) =>
            new Matrix4().fromArray(mesh.instanceMatrix.array, index * 16).premultiply(matrix),
          )
        : [matrix]
    return matrices.map((each) => ({
      geometry: mesh.geometry,
      material: mesh.material,
      matrix: each,
      layer: LAYERS.game,
    }))
  })
}
