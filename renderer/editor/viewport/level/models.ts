import { InstancedMesh, Matrix4, type Object3D } from 'three'
import { clipsOf, type AssetInfo } from '../../../../core/level/asset.ts'
import type { Piece } from '../../../scene/batches.ts'
import type { Actor } from '../../../scene/level-scene.ts'
import { disposeModel, loadModel, meshesOf } from '../../../scene/load-model.ts'
import { Puppet, Rig } from '../../../scene/rig.ts'
import { visualUrl } from '../../backend/assets.ts'
import type { Editor } from '../../document/editor.ts'
import { LAYERS } from '../layers.ts'

export interface Model {
  info: AssetInfo
  root: Object3D
  /** If it has animation clips. */
  rig?: Rig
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
      for (const model of this.#loaded.values()) dispose(model)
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
    const { scenes, animations } = await loadModel(visualUrl(info.key))
    const model = {
      info,
      root: scenes[0],
      rig: scenes.length > 1 ? new Rig(scenes[1], animations) : undefined,
    }
    if (this.#wanted.get(source) !== info.key) return dispose(model)
    const old = this.#loaded.get(source)
    this.#loaded.set(source, model)
    this.#changed(source)
    if (old) dispose(old)
  }
}

function dispose({ root, rig }: Model): void {
  disposeModel(root)
  if (rig) disposeModel(rig.root)
}

/** What clips move of it, and the pieces that they leave still. Nothing if they move none. */
export function puppetOf(
  model: Model,
  partName: string | undefined,
  look: Partial<Piece>,
): Actor | undefined {
  if (!model.rig || clipsOf(model.info, partName).length === 0) return undefined
  const still = gatherPieces(model, partName, (mesh) => !(mesh.userData.moves ?? mesh.parent?.userData.moves))
  return {
    pieces: still.map((piece) => ({ ...piece, ...look })),
    lamps: [],
    puppet: new Puppet(model.rig, partName, recentring(model, partName), { layer: LAYERS.game, ...look }),
  }
}

function recentring({ info }: Model, partName: string | undefined): Matrix4 {
  const [x, y, z] = info.parts.find(({ name }) => name === partName)?.origin ?? [0, 0, 0]
  return new Matrix4().makeTranslation(-x, -y, -z)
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

function gatherPieces(
  model: Model,
  partName: string | undefined,
  wanted: (mesh: Object3D) => boolean = () => true,
): Piece[] {
  const recentre = recentring(model, partName)
  const nodes = model.root.children.filter(
    (node) => partName === undefined || node.userData.part === partName,
  )
  return nodes
    .flatMap(meshesOf)
    .filter(wanted)
    .flatMap((mesh) => {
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
