import { open } from 'node:fs/promises'
import { mergeMeshes, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'

// A count and a spare word; the lengths of each mesh's positions and indices; then each mesh's positions
// and indices, padded to eight bytes. Only the machine that wrote the file reads it.

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength)

const sizeOf = (positions: number, indices: number): number => positions * 8 + Math.ceil(indices / 2) * 8

/** Each group is stored as one mesh. */
export function packMeshes(groups: TriangleMesh[][]): Uint8Array[] {
  const meshes = groups.map((group) =>
    group.length === 1 && group[0].positions instanceof Float64Array ? group[0] : mergeMeshes(group),
  )
  const lengths = meshes.flatMap(({ positions, indices }) => [positions.length, indices.length])
  const pieces = meshes.flatMap(({ positions, indices }) => [
    positions,
    indices,
    new Uint32Array(indices.length % 2),
  ])
  return [Uint32Array.of(meshes.length, 0), Uint32Array.from(lengths), ...pieces].map(bytesOf)
}

/** Reads the meshes at these places, which must be in rising order, and no more of the file than spans them. */
export async function readMeshes(file: string, wanted: number[]): Promise<TriangleMesh[]> {
  const handle = await open(file)
  try {
    const { size } = await handle.stat()
    const read = async (start: number, end: number): Promise<ArrayBuffer> => {
      if (!(end <= size)) throw new Error(`${file} is truncated.`)
      const bytes = new Uint8Array(end - start)
      for (let done = 0; done < bytes.length;) {
        const { bytesRead } = await handle.read(
          bytes,
          done,
          Math.min(bytes.length - done, 2 ** 30),
          start + done,
        )
        if (bytesRead === 0) throw new Error(`${file} is truncated.`)
        done += bytesRead
      }
      return bytes.buffer
    }
    const [count] = new Uint32Array(await read(0, 8))
    const lengths = new Uint32Array(await read(8, 8 + count * 8))
    const starts = [8 + count * 8]
    for (let mesh = 0; mesh < count; mesh++)
      starts.push(starts[mesh] + sizeOf(lengths[mesh * 2], lengths[mesh * 2 + 1]))
    if (starts[count] !== size) throw new Error(`${file} is damaged.`)

    const first = starts[wanted[0]]
    const data = await read(first, starts[wanted[wanted.length - 1] + 1])
    return wanted.map((mesh) => {
      const positions = new Float64Array(data, starts[mesh] - first, lengths[mesh * 2])
      const indices = new Uint32Array(
        data,
        positions.byteOffset + positions.byteLength,
        lengths[mesh * 2 + 1],
      )
      return { positions, indices }
    })
  } finally {
    await handle.close()
  }
}
