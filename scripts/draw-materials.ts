import { writeFileSync } from 'node:fs'
import { encode } from 'jpeg-js'
import { PRESET_NAMES, presetFile, PRESETS, type MapKind } from '../core/level/materials/presets.ts'
import { installedPath } from '../main/project/installation.ts'
import { wrap } from './materials/noise.ts'
import { RECIPES, type Texel } from './materials/recipes.ts'

const SIZE = 1024
const SWATCH = 128
const QUALITY = 80

type Pixel = (x: number, y: number) => number[]

/** Each of its pixels is the mean of `step` by `step` of those given. */
function toJpeg(pixel: Pixel, size: number, step: number): Buffer {
  const data = new Uint8ClampedArray(size * size * 4)
  for (let at = 0; at < size * size; at++) {
    const sum = [0, 0, 0]
    for (let part = 0; part < step * step; part++) {
      const [x, y] = [
        (at % size) * step + (part % step),
        Math.floor(at / size) * step + Math.floor(part / step),
      ]
      pixel(x, y).forEach((value, channel) => (sum[channel] += (255 * value) / (step * step)))
    }
    data.set(sum, at * 4)
  }
  return encode({ width: size, height: size, data }, QUALITY).data
}

function mapsOf(texels: Texel[], metres: number): Record<MapKind | 'swatch', Pixel> {
  const at = (x: number, y: number): Texel => texels[wrap(y, SIZE) * SIZE + wrap(x, SIZE)]
  /** Less light gets into a hollow. */
  function openness(x: number, y: number): number {
    let above = 0
    for (const reach of [2, 5]) {
      for (const [dx, dy] of [
        [reach, 0],
        [-reach, 0],
        [0, reach],
        [0, -reach],
      ])
        above += (at(x + dx, y + dy).height - at(x, y).height) / ((reach * metres) / SIZE)
    }
    return Math.min(1.04, Math.max(0.7, 1 - 0.05 * above))
  }
  const colour: Pixel = (x, y) => {
    const { shade, warmth = 0 } = at(x, y)
    const light = shade * openness(x, y)
    return [1 + warmth, 1 - 0.35 * warmth, 1 - warmth].map((share) => light * share)
  }
  // Green is up the image, as glTF has it.
  const normal: Pixel = (x, y) => {
    const slope = [at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height]
    const direction = [...slope, (2 * metres) / SIZE]
    const length = Math.hypot(...direction)
    return direction.map((part) => 0.5 + (0.5 * part) / length)
  }
  return {
    colour,
    normal,
    // glTF reads roughness from green, and multiplies metalness by blue.
    roughness: (x, y) => [1, at(x, y).roughness, 1],
    swatch(x, y) {
      const [right, up] = normal(x, y)
      return colour(x, y).map((value) => value * (1 + 0.6 * (up - right)))
    },
  }
}

const asked = process.argv.slice(2)
for (const name of PRESET_NAMES.filter((one) => asked.length === 0 || asked.includes(one))) {
  const texels = Array.from({ length: SIZE * SIZE }, (_, at) =>
    RECIPES[name](((at % SIZE) + 0.5) / SIZE, (Math.floor(at / SIZE) + 0.5) / SIZE),
  )
  const maps = mapsOf(texels, PRESETS[name].tile)
  const write = (kind: keyof typeof maps, size: number, step: number): void =>
    writeFileSync(
      installedPath('resources', 'materials', presetFile(name, kind)),
      toJpeg(maps[kind], size, step),
    )
  write('colour', SIZE, 1)
  write('normal', SIZE, 1)
  write('roughness', SIZE / 2, 2)
  write('swatch', SWATCH, 4)
}
