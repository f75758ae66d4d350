import { IDENTITY, type Transform } from '../../core/geometry/transform.ts'
import type { TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../core/geometry/vec3.ts'
import type { Anchor, Rig } from './rig.ts'

/** What every format's reader makes of a file, in the file's own unit and axes. */
export interface Scene {
  nodes: SceneNode[]
  /** Only where the file or its format declares it, as with `axes`. */
  metresPerUnit?: number
  /** Turns the file's axes into ours. */
  axes?: Transform
  /** The format has no pivots, so its nodes' transforms say nothing of where a thing is. */
  pivotless?: boolean
  /** The feet, and the direction faced. */
  spawn?: { position: Triple; facing: Triple }
  /** Only for a file with animation clips, as with its nodes' anchors. */
  rig?: Rig
}

export interface SceneNode {
  name: string
  transform: Transform
  /** In the parent's space: the point about which it turns, where that is not its own origin. */
  pivot?: Triple
  /** Nodes that repeat a mesh hold the same surfaces. */
  surfaces: Surface[]
  children: SceneNode[]
  /** Without one, the name decides. */
  use?: NodeUse
  /** For a collider: the name of the visible node that it stands in for. */
  owner?: string
  /** One part, whatever lies below it. */
  whole?: boolean
  anchor?: Anchor
}

/** `solid` is seen and collided with; `decoration` is only seen; `collider` is only collided with. */
export type NodeUse = 'solid' | 'decoration' | 'collider'

/** Triangles of one material. Attributes run in step with `positions`. */
export interface Surface extends TriangleMesh {
  normals?: Float32Array
  /** As in glTF, v runs down the image. */
  uvs?: Float32Array
  secondUvs?: Float32Array
  /** Linear red, green, blue and alpha. */
  colours?: Float32Array
  /** Of a mesh that clips deform: four joints and their weights for each vertex, and what each morph target adds. */
  joints?: Float32Array
  weights?: Float32Array
  targets?: { positions: Float32Array; normals: Float32Array }[]
  /** The file asks for smooth shading, should normals have to be made. */
  smooth?: boolean
  material?: Material
}

export type TextureSlot = 'base' | 'metallicRoughness' | 'normal' | 'occlusion' | 'emissive'

/** Colours are linear. */
export interface Material {
  name: string
  colour: Triple
  opacity: number
  metallic: number
  roughness: number
  emissive: Triple
  alpha: 'OPAQUE' | 'MASK' | 'BLEND'
  alphaCutoff?: number
  doubleSided: boolean
  unlit?: boolean
  textures: Partial<Record<TextureSlot, Texture>>
  /** It has no look of its own, or has lost its texture: the editor draws its grid. */
  grid?: boolean
}

export interface Texture {
  image: Image
  uvSet?: number
  /** The scale of a normal map, or the strength of an occlusion map. */
  strength?: number
  /** glTF's codes. */
  sampler?: { magFilter?: number; minFilter?: number; wrapS?: number; wrapT?: number }
  transform?: { offset?: number[]; rotation?: number; scale?: number[] }
}

export interface Image {
  bytes: Uint8Array
  type: 'image/png' | 'image/jpeg' | 'image/webp'
  size: [width: number, height: number]
}

/** Turns Z up into Y up. */
export const FROM_Z_UP: Transform = { ...IDENTITY, y: { x: 0, y: 0, z: -1 }, z: { x: 0, y: 1, z: 0 } }

export function sceneNode(name: string, surfaces: Surface[], rest: Partial<SceneNode> = {}): SceneNode {
  return { name, surfaces, transform: IDENTITY, children: [], ...rest }
}

export function material(name: string, rest: Partial<Material> = {}): Material {
  return {
    name,
    colour: [1, 1, 1],
    opacity: 1,
    metallic: 0,
    roughness: 0.9,
    emissive: [0, 0, 0],
    alpha: 'OPAQUE',
    doubleSided: false,
    textures: {},
    ...rest,
  }
}

export function linearFromSrgb(share: number): number {
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4
}
