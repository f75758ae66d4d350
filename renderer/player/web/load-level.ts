import { LoadingManager, type AnimationClip, type Object3D } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { destinationOf } from '../../../core/level/game/destinations.ts'
import type { Archive } from '../../../core/package/archive.ts'
import type { Manifest } from '../../../core/package/manifest.ts'
import type { BakedLevel } from '../../../core/play/baked.ts'
import { behaviourOf } from '../../../core/play/roles/roles.ts'
import { loadModel } from '../../scene/load-model.ts'
import { decodeSky } from '../../scene/sky-image.ts'
import type { SkyImage } from '../../scene/sky.ts'

/** A hub may lead to many levels, and a player's connection may be paid for. */
const MOST_FETCHED_AHEAD = 3

export interface LoadedLevel {
  /** Its place among the package's levels. */
  number: number
  lighting: Manifest['lighting']
  baked: BakedLevel
  model: Object3D
  clips: AnimationClip[]
  skyImage?: SkyImage
  sounds: Map<string, Uint8Array<ArrayBuffer>>
  pictures: Map<string, Uint8Array<ArrayBuffer>>
}

export async function loadLevel(
  archive: Archive,
  number: number,
  onProgress: (fraction: number) => void,
): Promise<LoadedLevel> {
  await archive.fetchLevel(number, onProgress)
  const { lighting } = archive.levels[number]
  const baked = await archive.readBaked(number)
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js')
  // A package stands alone, so one that names an address is not followed there.
  const manager = new LoadingManager().setURLModifier((address) =>
    address.startsWith('blob:') ? address : 'data:,',
  )
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder)
  const { scene, animations } = await loadModel((await archive.readModel(number)).buffer, loader)
  const pictures = await archive.readMedia('pictures', number)
  const sky = pictures.get(lighting.skyImage ?? '')
  return {
    number,
    lighting,
    baked,
    model: scene,
    clips: animations,
    sounds: await archive.readMedia('sounds', number),
    pictures,
    // As in the editor, the drawn sky stands in for an image that cannot be read.
    skyImage: sky && (await decodeSky(new Blob([sky])).catch(() => undefined)),
  }
}

/** Fetches the levels that this one leads to, one by one. One that fails is tried again when it is needed. */
export async function fetchAhead(archive: Archive, { number, baked }: LoadedLevel): Promise<void> {
  const paths = archive.levels.map(({ path }) => path)
  const ways = baked.logic.things.flatMap(
    (thing) => (thing.role && behaviourOf(thing).wayOut?.(thing.role)) ?? [],
  )
  const levels = (ways.length > 0 ? ways : [{}])
    .map((way) => destinationOf(paths, number, way))
    .flatMap((to) => (to.type === 'level' ? to.level : []))
    .sort((a, b) => Number(a <= number) - Number(b <= number) || a - b)
  for (const level of [...new Set(levels)].slice(0, MOST_FETCHED_AHEAD))
    await archive.fetchLevel(level).catch(() => undefined)
}
