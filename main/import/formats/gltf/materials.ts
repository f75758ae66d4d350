import type { GLTF } from '@gltf-transform/core'
import { material, type Image, type Material, type Texture, type TextureSlot } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { extension, fromDataUri, viewBytes, type Gltf } from './container.ts'

type TextureInfo = GLTF.ITextureInfo & { scale?: number; strength?: number }

interface SpecularGlossiness {
  diffuseFactor?: number[]
  diffuseTexture?: TextureInfo
  glossinessFactor?: number
}

/** Glass is drawn by blending, and is never so clear that it cannot be seen. */
const LEAST_GLASS_OPACITY = 0.3

/** Reads a material when it is first used, so that unused textures are never looked for. */
export function materialReader(source: Source, gltf: Gltf): (index: number) => Promise<Material | undefined> {
  const { json } = gltf

  const image = once(async (index): Promise<Image | undefined> => {
    const { uri, bufferView = -1, name = `image ${index + 1}` } = json.images?.[index] ?? {}
    if (!uri) return source.embeddedImage(name, viewBytes(gltf, bufferView))
    const embedded = fromDataUri(uri)
    return embedded ? source.embeddedImage(name, embedded) : source.image(uri)
  })

  async function texture(info: TextureInfo): Promise<Texture | undefined> {
    const definition = json.textures?.[info.index]
    const variant = (name: string): number | undefined => extension<GLTF.ITexture>(definition, name)?.source
    const index =
      variant('EXT_texture_webp') ??
      definition?.source ??
      variant('KHR_texture_basisu') ??
      variant('EXT_texture_avif')
    const found = index === undefined ? undefined : await image(index)
    const transform = extension<Texture['transform'] & { texCoord?: number }>(info, 'KHR_texture_transform')
    return (
      found && {
        image: found,
        uvSet: transform?.texCoord ?? info.texCoord,
        strength: info.scale ?? info.strength,
        sampler: json.samplers?.[definition?.sampler ?? -1],
        transform,
      }
    )
  }

  return once(async (index) => {
    const definition = json.materials?.[index]
    if (!definition) return undefined
    const { made, slots } = describe(definition)
    for (const [slot, info] of slots) {
      if (!info) continue
      made.textures[slot] = await texture(info)
      if (made.textures[slot]) continue
      // These factors were meant to be multiplied by the texture, and are glaring without it.
      if (slot === 'base') made.grid = true
      if (slot === 'emissive') made.emissive = [0, 0, 0]
      if (slot === 'metallicRoughness') made.metallic = 0
    }
    return made
  })
}

function describe(definition: GLTF.IMaterial): { made: Material; slots: [TextureSlot, TextureInfo?][] } {
  const pbr = definition.pbrMetallicRoughness ?? {}
  const older = extension<SpecularGlossiness>(definition, 'KHR_materials_pbrSpecularGlossiness')
  const glass = extension<{ transmissionFactor?: number }>(definition, 'KHR_materials_transmission')
  const clearness = glass?.transmissionFactor ?? 0
  const [red = 1, green = 1, blue = 1, opacity = 1] = older?.diffuseFactor ?? pbr.baseColorFactor ?? []
  const [glowRed = 0, glowGreen = 0, glowBlue = 0] = definition.emissiveFactor ?? []
  return {
    made: material(String(definition.name ?? ''), {
      colour: [red, green, blue],
      opacity: opacity * Math.max(LEAST_GLASS_OPACITY, 1 - clearness),
      metallic: older ? 0 : (pbr.metallicFactor ?? 1),
      roughness: older ? 1 - (older.glossinessFactor ?? 0) : (pbr.roughnessFactor ?? 1),
      emissive: [glowRed, glowGreen, glowBlue],
      alpha: clearness > 0 ? 'BLEND' : (definition.alphaMode ?? 'OPAQUE'),
      alphaCutoff: definition.alphaCutoff,
      doubleSided: Boolean(definition.doubleSided),
      unlit: Boolean(extension(definition, 'KHR_materials_unlit')),
    }),
    slots: [
      ['base', older?.diffuseTexture ?? pbr.baseColorTexture],
      ['metallicRoughness', pbr.metallicRoughnessTexture],
      ['normal', definition.normalTexture],
      ['occlusion', definition.occlusionTexture],
      ['emissive', definition.emissiveTexture],
    ],
  }
}

/** Remembers what was made for each index. */
function once<Made>(make: (index: number) => Promise<Made>): (index: number) => Promise<Made> {
  const made = new Map<number, Promise<Made>>()
  return (index) => {
    const result = made.get(index) ?? make(index)
    made.set(index, result)
    return result
  }
}
