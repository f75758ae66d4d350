import type { GLTF } from '@gltf-transform/core'
import { MeshoptEncoder } from 'meshoptimizer/encoder'
import { itemOf, joinGlb, splitGlb, viewOf, type Glb } from './glb-file.ts'
import type { Model } from './write-model.ts'

const MESHOPT = 'EXT_meshopt_compression'
/** Normals and tangents keep about a tenth of a degree. All else keeps every bit. */
const DIRECTION_BITS = 12
const UNUSED = 0xffffffff

interface Packed {
  bytes: Uint8Array
  how: { mode: 'ATTRIBUTES' | 'TRIANGLES'; byteStride: number; count: number; filter?: string }
}

/** Packs the geometry of one of our own files, in which each accessor has a buffer view to itself. */
export async function compressModel(model: Model): Promise<Model> {
  await MeshoptEncoder.ready
  const glb = splitGlb(model.glb)
  const { json } = glb
  const packed = new Map<number | undefined, Packed>()
  const orders = new Map<number | undefined, Uint32Array>()
  for (const { attributes, indices, targets = [] } of (json.meshes ?? []).flatMap(
    ({ primitives }) => primitives,
  )) {
    const accessor = itemOf(json.accessors, indices)
    const { count } = itemOf(json.accessors, attributes.POSITION)
    const order = orders.get(indices) ?? packTriangles(glb, accessor, count, packed)
    orders.set(indices, order)
    for (const [name, number] of [attributes, ...targets].flatMap((each) => Object.entries(each))) {
      const { bufferView } = itemOf(json.accessors, number)
      if (!packed.has(bufferView)) packed.set(bufferView, packAttribute(name, viewOf(glb, bufferView), order))
    }
  }
  if (packed.size === 0) return model

  const pieces: Uint8Array[] = []
  let length = 0
  json.bufferViews = json.bufferViews?.map((view, number) => {
    const { bytes = viewOf(glb, number), how } = packed.get(number) ?? {}
    const place = { buffer: 0, byteOffset: length, byteLength: bytes.length }
    const padding = new Uint8Array(-bytes.length & 3)
    pieces.push(bytes, padding)
    length += bytes.length + padding.length
    return how ? { ...view, buffer: 1, extensions: { [MESHOPT]: { ...place, ...how } } } : place
  })
  json.buffers = [
    { byteLength: length },
    { byteLength: glb.binary.length, extensions: { [MESHOPT]: { fallback: true } } },
  ]
  json.extensionsUsed = [...(json.extensionsUsed ?? []), MESHOPT]
  json.extensionsRequired = [...(json.extensionsRequired ?? []), MESHOPT]
  const sizes = model.sizes.map(({ name, bytes }, view) => ({
    name,
    bytes: packed.get(view)?.bytes.length ?? bytes,
  }))
  return { glb: joinGlb({ json, binary: Buffer.concat(pieces) }), sizes }
}

/** Sorts the triangles so that they pack well, and gives the new place of each vertex. */
function packTriangles(
  glb: Glb,
  { bufferView, count }: GLTF.IAccessor,
  vertices: number,
  packed: Map<number | undefined, Packed>,
): Uint32Array {
  const { buffer } = new Uint8Array(viewOf(glb, bufferView))
  const byteStride = buffer.byteLength / count
  const Stored = byteStride === 2 ? Uint16Array : Uint32Array
  const indices = new Uint32Array(new Stored(buffer))
  const [places, used] = MeshoptEncoder.reorderMesh(indices, true, false)
  const sorted = new Uint8Array(new Stored(indices).buffer)
  const bytes = MeshoptEncoder.encodeGltfBuffer(sorted, count, byteStride, 'TRIANGLES')
  packed.set(bufferView, { bytes, how: { mode: 'TRIANGLES', byteStride, count } })
  let spare = used
  return new Uint32Array(vertices).map((_, vertex) =>
    (places[vertex] ?? UNUSED) === UNUSED ? spare++ : places[vertex],
  )
}

function packAttribute(name: string, values: Buffer, order: Uint32Array): Packed {
  const count = order.length
  const byteStride = values.length / count
  const sorted = new Uint8Array(values.length)
  order.forEach((place, vertex) => {
    for (let at = 0; at < byteStride; at++) sorted[place * byteStride + at] = values[vertex * byteStride + at]
  })
  const isDirection = name === 'NORMAL' || name === 'TANGENT'
  const filtered = isDirection
    ? MeshoptEncoder.encodeFilterExp(
        new Float32Array(sorted.buffer),
        count,
        byteStride,
        DIRECTION_BITS,
        'SharedVector',
      )
    : sorted
  return {
    bytes: MeshoptEncoder.encodeGltfBuffer(filtered, count, byteStride, 'ATTRIBUTES'),
    how: { mode: 'ATTRIBUTES', byteStride, count, filter: isDirection ? 'EXPONENTIAL' : undefined },
  }
}
