import { LoadingManager, type Object3D } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { Archive } from '../../../core/package/archive.ts'
import { FILES, type Manifest } from '../../../core/package/manifest.ts'
import type { BakedLevel } from '../../../core/play/baked.ts'
import { loadModel } from '../../scene/load-model.ts'

export interface LoadedLevel {
  manifest: Manifest
  baked: BakedLevel
  model: Object3D
  sounds: Map<string, Uint8Array<ArrayBuffer>>
  pictures: Map<string, Uint8Array<ArrayBuffer>>
}

export async function loadLevel(bytes: Uint8Array, file: string): Promise<LoadedLevel> {
  const archive = new Archive(bytes, file)
  const baked = await archive.readBaked()
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js')
  // A package stands alone, so one that names an address is not followed there.
  const manager = new LoadingManager().setURLModifier((address) =>
    address.startsWith('blob:') ? address : 'data:,',
  )
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder)
  const { scene } = await loadModel((await archive.read(FILES.model)).buffer, loader)
  return {
    manifest: archive.manifest,
    baked,
    model: scene,
    sounds: await archive.readFolder('sounds'),
    pictures: await archive.readFolder('pictures'),
  }
}
