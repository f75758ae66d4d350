import { extname } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { MEGABYTE } from './limits.ts'
import type { Scene } from './scene.ts'
import type { Source } from './sources/source.ts'

export interface Format {
  extensions: string[]
  megabytes: number
  /** A reader and its libraries are loaded only when a file needs them. */
  load(): Promise<(source: Source) => Scene | Promise<Scene>>
}

/** Best first, for when a kit holds each piece in several formats. */
export const FORMATS: Format[] = [
  format(['.glb', '.gltf'], 1536, async () => (await import('./formats/gltf/gltf.ts')).readGltf),
  format(['.fbx'], 400, async () => (await import('./formats/fbx/fbx.ts')).readFbx),
  format(['.obj'], 1536, async () => (await import('./formats/obj/obj.ts')).readObj),
  format(['.dae'], 400, async () => (await import('./formats/collada/collada.ts')).readCollada),
  format(['.3ds'], 256, async () => (await import('./formats/3ds.ts')).read3ds),
  format(['.ply'], 1536, async () => (await import('./formats/ply/ply.ts')).readPly),
  format(['.stl'], 1536, async () => (await import('./formats/stl.ts')).readStl),
  format(['.map'], 256, async () => (await import('./formats/map/map.ts')).readMap),
]

export const ARCHIVE_EXTENSION = '.zip'
export const ARCHIVE_BYTES = 1536 * MEGABYTE

const WAYS_OUT: [RegExp, string][] = [
  [/^\.blend\d*$/, 'In Blender, choose File > Export > glTF 2.0, and import that.'],
  [/^\.(max|ma|mb|c4d|skp|3dm|lwo|lxo|ztl|hip)$/, 'Export glTF or FBX from the program that made it.'],
  [/^\.(usd[acz]?|abc|wrl|x3d|3mf|vox)$/, 'Open it in Blender or the program that made it, and export glTF.'],
  [/^\.(step|stp|iges|igs|dwg|dxf|ifc)$/, 'Export OBJ, STL or glTF from your CAD program.'],
  [/^\.(rar|7z|tar|gz|tgz)$/, 'Unpack it, and import the folder.'],
  [/^\.bsp$/, 'Import the .map file that it was compiled from.'],
  [/^\.mtl$/, 'Import the .obj file that it belongs to.'],
  [/^\.bin$/, 'Import the .gltf file that it belongs to.'],
]

function format(extensions: string[], megabytes: number, load: Format['load']): Format {
  return { extensions, megabytes, load }
}

export function extensionOf(file: string): string {
  return extname(file).toLowerCase()
}

export function formatOf(file: string): Format | undefined {
  return FORMATS.find(({ extensions }) => extensions.includes(extensionOf(file)))
}

export function isArchive(file: string): boolean {
  return extensionOf(file) === ARCHIVE_EXTENSION
}

export function unsupported(file: string): InputError {
  const known = FORMATS.flatMap(({ extensions }) => extensions).join(', ')
  const wayOut = WAYS_OUT.find(([pattern]) => pattern.test(extensionOf(file)))?.[1]
  return new InputError(file, `is in an unsupported format. ${wayOut ?? `Export it as one of ${known}.`}`)
}
