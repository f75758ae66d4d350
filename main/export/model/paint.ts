import { materialSchema, type Material } from '../../../core/level/schema/object.ts'
import type { Image } from '../../import/scene.ts'
import { addTexture, type Repaint } from './asset-model.ts'
import type { Draft } from './draft.ts'

const PLAIN_COLOUR = '#b9bcc2'

/** glTF takes colours in linear light. They are rounded, since engines differ in the last bits of a power. */
export function linearColour(colour: string, strength = 1): number[] {
  return [1, 3, 5].map((at) => {
    const share = parseInt(colour.slice(at, at + 2), 16) / 255
    const linear = share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4
    return Math.round(linear * strength * 1e5) / 1e5
  })
}

/** An object's own material. `images` has, by project path, the textures that could be read. */
export function paintOf(draft: Draft, material: Material = {}, images: ReadonlyMap<string, Image>): Repaint {
  const { color, grid, glow, texture = '' } = materialSchema.parse(material)
  const key = JSON.stringify([color, grid, glow, texture])

  function textureOf({ bytes, type }: Image): { index: number } {
    const { account } = draft
    draft.account = texture
    const index = addTexture(draft, bytes, type)
    draft.account = account
    return { index }
  }

  function materialFor(hasUvs: boolean): number {
    const image = hasUvs ? images.get(texture) : undefined
    const colour = color ?? (image ? '#ffffff' : PLAIN_COLOUR)
    return draft.share('materials', `paint ${key} ${Boolean(image)}`, () => ({
      name: `Paint ${colour.slice(1)}`,
      pbrMetallicRoughness: {
        baseColorFactor: [...linearColour(colour), 1],
        baseColorTexture: image && textureOf(image),
        metallicFactor: 0,
      },
      emissiveFactor: glow > 0 ? linearColour(colour, glow) : undefined,
      extras: grid && !image ? { grid: true } : undefined,
    }))
  }
  return { key, materialFor }
}
