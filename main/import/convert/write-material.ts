import { material, type Material, type Surface, type Texture, type TextureSlot } from '../scene.ts'
import { hashOf } from '../sources/fingerprint.ts'
import type { GlbBuilder } from './glb-builder.ts'

const GRID = material('Grid', { colour: [0.6, 0.6, 0.6], doubleSided: true, grid: true })
const VERTEX_COLOURS = material('Vertex colours', { doubleSided: true })

const MAGNIFYING = [9728, 9729]
const MINIFYING = [...MAGNIFYING, 9984, 9985, 9986, 9987]
const WRAPPING = [33071, 33648, 10497]

const imageHashes = new WeakMap<Uint8Array, string>()

/** Files hold all sorts of values where glTF allows only 0 to 1. */
export const toShare = (value: number): number => (value > 0 ? Math.min(value, 1) : 0)

const finite = (value: unknown): number | undefined =>
  Number.isFinite(value) ? (value as number) : undefined
const pair = (values?: number[]): number[] | undefined =>
  values?.length === 2 && values.every(Number.isFinite) ? values : undefined
const oneOf = <Value>(allowed: Value[], value?: Value): Value | undefined =>
  allowed.find((each) => each === value)

/** Returns the index of a surface's material, less any texture that the surface has no coordinates for. */
export function writeMaterial(glb: GlbBuilder, surface: Surface): number {
  const from: Material = surface.material ?? (surface.colours ? VERTEX_COLOURS : GRID)
  const slot = (name: TextureSlot, strengthName?: string): object | undefined => {
    const texture = from.textures[name]
    if (!texture || !surface.uvs || (texture.uvSet && !(texture.uvSet === 1 && surface.secondUvs)))
      return undefined
    const strength = finite(texture.strength)
    const stated = strengthName && strength !== undefined && { [strengthName]: toShare(strength) }
    return { ...writeTexture(glb, texture), ...stated }
  }
  const written = {
    name: from.name,
    pbrMetallicRoughness: {
      baseColorFactor: [...from.colour, from.opacity].map(toShare),
      metallicFactor: toShare(from.metallic),
      roughnessFactor: toShare(from.roughness),
      baseColorTexture: slot('base'),
      metallicRoughnessTexture: slot('metallicRoughness'),
    },
    normalTexture: slot('normal', 'scale'),
    occlusionTexture: slot('occlusion', 'strength'),
    emissiveTexture: slot('emissive'),
    emissiveFactor: from.emissive.map(toShare),
    alphaMode: oneOf(['MASK', 'BLEND'], from.alpha),
    alphaCutoff: from.alpha === 'MASK' ? toShare(from.alphaCutoff ?? 0.5) : undefined,
    doubleSided: from.doubleSided,
    extensions: from.unlit ? glb.extend('KHR_materials_unlit', {}) : undefined,
    extras: from.grid ? { grid: true } : undefined,
  }
  return glb.share('materials', JSON.stringify(written), () => written)
}

function writeTexture(glb: GlbBuilder, { image, sampler = {}, transform, uvSet }: Texture): object {
  const hash = imageHashes.get(image.bytes) ?? hashOf(image.bytes)
  imageHashes.set(image.bytes, hash)
  const source = glb.share('images', hash, () => ({
    mimeType: image.type,
    bufferView: glb.addBytes(image.bytes),
  }))
  const filters = {
    magFilter: oneOf(MAGNIFYING, sampler.magFilter),
    minFilter: oneOf(MINIFYING, sampler.minFilter),
    wrapS: oneOf(WRAPPING, sampler.wrapS),
    wrapT: oneOf(WRAPPING, sampler.wrapT),
  }
  const texture = {
    sampler: glb.share('samplers', JSON.stringify(filters), () => filters),
    ...(image.type === 'image/webp'
      ? { extensions: glb.extend('EXT_texture_webp', { source }, true) }
      : { source }),
  }
  return {
    index: glb.share('textures', JSON.stringify(texture), () => texture),
    texCoord: uvSet || undefined,
    extensions:
      transform &&
      glb.extend('KHR_texture_transform', {
        offset: pair(transform.offset),
        rotation: finite(transform.rotation),
        scale: pair(transform.scale),
      }),
  }
}
