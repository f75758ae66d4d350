import { crc32 } from 'node:zlib'
import { dot, toTriple, type Triple } from '../../../../core/geometry/vec3.ts'
import { hasAlpha } from '../../images/read-image.ts'
import { material, type Material, type Surface } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import type { Liquid } from './contents.ts'
import type { Polygon } from './polygons.ts'

/** What TrenchBroom calls a face with no texture. */
const UNTEXTURED = '__TB_empty'

const LIQUIDS: Record<Liquid, Partial<Material>> = {
  water: { colour: [0.05, 0.25, 0.5], opacity: 0.55 },
  slime: { colour: [0.15, 0.45, 0.05], opacity: 0.7 },
  lava: { colour: [0.8, 0.15, 0.02], emissive: [0.6, 0.1, 0], opacity: 0.9 },
}

/** A material for each texture. Most maps keep theirs in WAD files, so those missing share one warning. */
export async function readLooks(source: Source, textures: Set<string>): Promise<Map<string, Material>> {
  const looks = new Map<string, Material>()
  let missing = 0
  for (const name of textures) {
    const path = name.replace('*', '#').replace(/^textures\/|\.png$/gi, '')
    // Each game has several folders with a "floor1" or a "wall".
    const search = { quietly: true, inNamedFolder: path.includes('/') }
    const image = name === UNTEXTURED ? undefined : await source.image(`textures/${path}.png`, search)
    if (!image && name !== UNTEXTURED) missing++
    const alpha = image && hasAlpha(image) ? 'MASK' : 'OPAQUE'
    looks.set(
      name,
      material(name, image ? { textures: { base: { image } }, alpha } : { colour: tintOf(name), grid: true }),
    )
  }
  if (missing > 0) {
    source.warn(
      `${missing} of the map's textures ${missing > 1 ? 'are' : 'is'} missing. WAD and WAL files are not read: ` +
        'put the textures as images in a "textures" folder beside the map.',
    )
  }
  return looks
}

export function liquidLook(liquid: Liquid): Material {
  return material(liquid, { ...LIQUIDS[liquid], alpha: 'BLEND', roughness: 0.3, doubleSided: true })
}

/** A grey of its own for each missing texture, so that trim still stands out from wall. */
function tintOf(name: string): Triple {
  const hash = crc32(name.toLowerCase())
  const share = (byte: number): number => ((hash >>> (byte * 8)) & 255) / 255
  const grey = 0.3 + 0.3 * share(3)
  return [grey + 0.12 * share(0), grey + 0.08 * share(1), grey + 0.12 * share(2)]
}

export function toSurface(polygons: Polygon[], look?: Material): Surface {
  const indices: number[] = []
  let first = 0
  for (const { corners } of polygons) {
    for (let corner = 2; corner < corners.length; corner++)
      indices.push(first, first + corner - 1, first + corner)
    first += corners.length
  }
  const size = look?.textures.base?.image.size
  const uvsOf = ({ corners, face }: Polygon, pixels: number[]): number[] =>
    corners.flatMap((corner) =>
      face.axes.map(
        ({ direction, shift, inRepeats }, axis) =>
          (dot(corner, direction) + shift) / (inRepeats ? 1 : pixels[axis]),
      ),
    )
  return {
    positions: new Float64Array(polygons.flatMap(({ corners }) => corners.flatMap(toTriple))),
    indices: new Uint32Array(indices),
    uvs: size && new Float32Array(polygons.flatMap((polygon) => uvsOf(polygon, size))),
    material: look,
  }
}
