import { materialsOf } from '../../../core/level/materials/coats.ts'
import { paintOf, type MapFile, type Paint } from '../../../core/level/materials/paint.ts'
import type { Placed } from '../../../core/level/placement.ts'
import type { Material } from '../../../core/level/schema/material.ts'
import { readImage } from '../../import/images/read-image.ts'
import type { Image } from '../../import/scene.ts'
import { installedPath } from '../../project/installation.ts'
import { pathBelow, readIfPresent } from '../../project/project-files.ts'
import { addTexture, type Repaint } from './asset-model.ts'
import type { Draft } from './draft.ts'

const BUILT_IN = 'Built-in materials'

/** glTF takes colours in linear light. They are rounded, since engines differ in the last bits of a power. */
export function linearColour(colour: string, strength = 1): number[] {
  return [1, 3, 5].map((at) => {
    const share = parseInt(colour.slice(at, at + 2), 16) / 255
    const linear = share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4
    return Math.round(linear * strength * 1e5) / 1e5
  })
}

const keyOf = ({ path, isBuiltIn }: MapFile): string => `${isBuiltIn} ${path}`

/** The materials that a level gives its objects. */
export class Paints {
  private readonly draft: Draft
  private readonly images = new Map<string, Image | undefined>()

  constructor(draft: Draft) {
    this.draft = draft
  }

  /** An image that is missing or broken is the check's to report. */
  async load(placed: Placed[], folder: string): Promise<void> {
    for (const material of new Set(placed.flatMap(({ object }) => materialsOf(object)))) {
      for (const file of Object.values(paintOf(material).maps)) {
        if (this.images.has(keyOf(file))) continue
        const from = file.isBuiltIn ? installedPath('resources', 'materials') : folder
        const bytes = await readIfPresent(pathBelow(from, file.path))
        const image = bytes && readImage(bytes)
        this.images.set(keyOf(file), image && !('fault' in image) ? image : undefined)
      }
    }
  }

  /** With only the images that could be read. */
  paintOf(material: Material | undefined): Paint {
    return paintOf(material, (file) => this.images.get(keyOf(file)) !== undefined)
  }

  /** For an imported mesh. Its copies share their vertices, so it is the player that aligns them to the world. */
  repaintOf(material: Material, standsStill: boolean): Repaint {
    const paint = this.paintOf(material)
    const tiling = standsStill && paint.tiling?.align === 'world' ? paint.tiling : undefined
    const projection = tiling && { tile: tiling.tile, turn: tiling.turn, alongAxes: true }
    return {
      key: JSON.stringify([paint, projection]),
      tiling,
      isBumpy: paint.maps.normal !== undefined,
      materialFor: (hasUvs) =>
        hasUvs ? this.add(paint, projection) : this.add(paintOf(material, () => false)),
    }
  }

  add(paint: Paint, projection?: object): number {
    const { colour, grid, glow, roughness, metalness, maps } = paint
    const key = JSON.stringify([colour, grid, glow, roughness, metalness, maps, projection])
    return this.draft.share('materials', `paint ${key}`, () => ({
      name: `Paint ${colour.slice(1)}`,
      pbrMetallicRoughness: {
        baseColorFactor: [...linearColour(colour), 1],
        baseColorTexture: this.textureOf(maps.colour),
        metallicFactor: metalness,
        roughnessFactor: roughness < 1 ? roughness : undefined,
        metallicRoughnessTexture: this.textureOf(maps.roughness),
      },
      normalTexture: this.textureOf(maps.normal),
      emissiveFactor: glow > 0 ? linearColour(colour, glow) : undefined,
      extras: grid || projection ? { grid: grid || undefined, projection } : undefined,
    }))
  }

  private textureOf(file: MapFile | undefined): { index: number } | undefined {
    const { draft } = this
    const image = file && this.images.get(keyOf(file))
    if (!image) return undefined
    const { account } = draft
    draft.account = file.isBuiltIn ? BUILT_IN : file.path
    const index = addTexture(draft, image.bytes, image.type)
    draft.account = account
    return { index }
  }
}
