import { cutShort, damaged } from '../faults.ts'
import { FROM_Z_UP, type Scene } from '../scene.ts'
import type { Source } from '../sources/source.ts'
import { readWithAssimp } from './assimp.ts'

const MAIN_CHUNKS = [0x4d4d, 0xc23d]

export async function read3ds(source: Source): Promise<Scene> {
  const { file, bytes } = source
  if (bytes.length < 6 || !MAIN_CHUNKS.includes(bytes.readUInt16LE(0)))
    throw damaged(file, 'it is not a 3DS file')
  const length = bytes.readUInt32LE(2)
  if (length > bytes.length) throw cutShort(file, `it has ${bytes.length} of its ${length} bytes`)
  return { nodes: await readWithAssimp(source), axes: FROM_Z_UP }
}
