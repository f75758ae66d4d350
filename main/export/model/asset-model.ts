import type { GLTF } from '@gltf-transform/core'
import { compose, fromPose, type Transform } from '../../../core/geometry/transform.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import type { Tiling } from '../../../core/level/materials/paint.ts'
import { fromNodePose } from '../../import/mesh/node-pose.ts'
import { copyRig, type RigCopy } from './copy-rig.ts'
import type { Draft } from './draft.ts'
import { itemOf, viewOf, type Glb } from './glb-file.ts'
import { cleanName } from './names.ts'
import { boxUvs, tangentsOf } from './texture-space.ts'

const UNSIGNED_SHORT = 5123
const WEBP = 'EXT_texture_webp'

/** One mesh of an asset, where it stands in an object's space. */
export interface AssetPiece {
  part: string
  mesh: number
  transform: Transform
  /** Some clip moves it. */
  moves: boolean
}

/** Gives the material that takes the place of a primitive's own. */
export interface Repaint {
  key: string
  /** Given if the mesh's own texture coordinates are not to be used. */
  tiling: Tiling | undefined
  isBumpy: boolean
  materialFor: (hasUvs: boolean) => number
}

export function addTexture(draft: Draft, bytes: Uint8Array, type: string | undefined, filters = {}): number {
  const source = draft.addImage(bytes, type)
  const texture = {
    sampler: draft.share('samplers', `sampler ${JSON.stringify(filters)}`, () => filters),
    ...(draft.webpImages.has(source) ? { extensions: draft.extend(WEBP, { source }, true) } : { source }),
  }
  return draft.share('textures', `texture ${JSON.stringify(texture)}`, () => texture)
}

/** An imported asset's GLB, from which what a level uses is copied, each part once. */
export class AssetModel {
  private readonly draft: Draft
  private readonly glb: Glb
  private readonly info: AssetInfo
  private readonly number: number
  private readonly textures = new Map<number, number>()
  private readonly parts = new Map<unknown, GLTF.INode>()

  /** `number` tells it from the level's other assets. */
  constructor(draft: Draft, glb: Glb, info: AssetInfo, number: number) {
    this.draft = draft
    this.glb = glb
    this.info = info
    this.number = number
    for (const root of glb.json.scenes?.[0].nodes ?? []) {
      const node = itemOf(glb.json.nodes, root)
      this.parts.set(node.extras?.part, node)
    }
  }

  /** Of the whole asset, or of one part about its own pivot. */
  piecesOf(partName: string | undefined): AssetPiece[] {
    const below = (node: GLTF.INode, part: string, outer: Transform): AssetPiece[] => {
      const transform = compose(outer, fromNodePose(node))
      const children = (node.children ?? []).flatMap((child) =>
        below(itemOf(this.glb.json.nodes, child), part, transform),
      )
      return node.mesh === undefined
        ? children
        : [{ part, mesh: node.mesh, transform, moves: node.extras?.moves === true }, ...children]
    }
    const roots = partName === undefined ? [...this.parts.values()] : (this.parts.get(partName) ?? [])
    return [roots].flat().flatMap((root) => below(root, root.name ?? '', this.recentre(partName)))
  }

  /** A node that holds what clips move, for one object. Nothing if they move none of it. */
  rigNodesOf(object: Pick<RigCopy, 'id' | 'name' | 'part'>, stretch: Transform, repaint?: Repaint): number[] {
    const children = copyRig(this.draft, this.glb, {
      ...object,
      copyMesh: (mesh, part) => this.copyMesh({ mesh, part }, repaint),
      copyAccessor: (accessor) => this.copyAccessor(accessor),
    })
    if (children.length === 0) return []
    const pose = compose(stretch, this.recentre(object.part))
    return [this.draft.addNode(`${object.name}_rig`, pose, { children, extras: { rigOf: object.id } })]
  }

  copyMesh({ mesh, part }: Pick<AssetPiece, 'mesh' | 'part'>, repaint?: Repaint): number {
    return this.draft.share('meshes', `mesh ${this.number} ${mesh} ${repaint?.key}`, () => ({
      name: cleanName(part),
      primitives: itemOf(this.glb.json.meshes, mesh).primitives.map((primitive) => ({
        ...(repaint ? this.repainted(primitive, repaint) : this.copyPrimitive(primitive)),
        targets: primitive.targets?.map((target) => this.copyAttributes(target, () => true)),
      })),
    }))
  }

  private recentre(partName: string | undefined): Transform {
    const [x, y, z] = this.info.parts.find(({ name }) => name === partName)?.origin ?? [0, 0, 0]
    return fromPose({ position: [-x, -y, -z] })
  }

  private copyPrimitive({ attributes, indices, material }: GLTF.IMeshPrimitive): object {
    return {
      attributes: this.copyAttributes(attributes, () => true),
      indices: this.copyAccessor(indices),
      material: this.copyMaterial(material),
    }
  }

  private repainted(primitive: GLTF.IMeshPrimitive, { tiling, isBumpy, materialFor }: Repaint): object {
    const { draft } = this
    const { POSITION, NORMAL, TEXCOORD_0 } = primitive.attributes
    const hasUvs = tiling !== undefined || 'TEXCOORD_0' in primitive.attributes
    const dropped = tiling ? /^(COLOR|TANGENT|TEXCOORD)/ : /^(COLOR|TANGENT)/
    const attributes = this.copyAttributes(primitive.attributes, (name) => !dropped.test(name))
    if (tiling || (hasUvs && isBumpy)) {
      const [positions, normals] = [POSITION, NORMAL].map(
        (accessor) => new Float32Array(this.bytesOf(accessor)),
      )
      const uvs = tiling ? boxUvs({ positions, normals }, tiling) : new Float32Array(this.bytesOf(TEXCOORD_0))
      const isShort = itemOf(this.glb.json.accessors, primitive.indices).componentType === UNSIGNED_SHORT
      const indices = new (isShort ? Uint16Array : Uint32Array)(this.bytesOf(primitive.indices))
      if (tiling) attributes.TEXCOORD_0 = draft.addAttribute(uvs, 2)
      if (isBumpy)
        attributes.TANGENT = draft.addAttribute(tangentsOf({ positions, normals, uvs }, indices), 4)
    }
    return { attributes, indices: this.copyAccessor(primitive.indices), material: materialFor(hasUvs) }
  }

  private copyAttributes(
    all: Record<string, number>,
    keep: (name: string) => boolean,
  ): Record<string, number> {
    const kept = Object.entries(all).filter(([name]) => keep(name))
    return Object.fromEntries(kept.map(([name, accessor]) => [name, this.copyAccessor(accessor)]))
  }

  private bytesOf(accessor: number | undefined): ArrayBuffer {
    return new Uint8Array(viewOf(this.glb, itemOf(this.glb.json.accessors, accessor).bufferView)).buffer
  }

  private copyAccessor(index: number | undefined): number {
    const { draft, glb } = this
    return draft.share('accessors', `accessor ${this.number} ${index}`, () => {
      const accessor = itemOf(glb.json.accessors, index)
      const { target } = itemOf(glb.json.bufferViews, accessor.bufferView)
      return { ...accessor, bufferView: draft.addBytes(viewOf(glb, accessor.bufferView), target) }
    })
  }

  private copyMaterial(index: number | undefined): number {
    const material = itemOf(this.glb.json.materials, index)
    const text = JSON.stringify(
      { ...material, name: cleanName(material.name ?? '') },
      (key, value: unknown) => {
        if (key === 'extensions') for (const name of Object.keys(value ?? {})) this.draft.extend(name, {})
        return key === 'index' ? this.copyTexture(Number(value)) : value
      },
    )
    return this.draft.share('materials', `material ${text}`, () => JSON.parse(text) as object)
  }

  private copyTexture(index: number): number {
    const known = this.textures.get(index)
    if (known !== undefined) return known
    const { draft, glb } = this
    const texture = itemOf(glb.json.textures, index)
    const { source } = (texture.extensions?.[WEBP] as { source: number } | undefined) ?? texture
    const { bufferView, mimeType } = itemOf(glb.json.images, source)
    const copy = addTexture(
      draft,
      viewOf(glb, bufferView),
      mimeType,
      glb.json.samplers?.[texture.sampler ?? -1],
    )
    this.textures.set(index, copy)
    return copy
  }
}
