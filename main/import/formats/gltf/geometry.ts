import { Logger, NodeIO, type Accessor, type GLTF, type Primitive, type Root } from '@gltf-transform/core'
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions'
import { cutShort, damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { sequence } from '../../mesh/gather.ts'
import { NumberList } from '../../mesh/number-list.ts'
import { unrollStrip } from '../../mesh/triangulate.ts'
import type { Surface } from '../../scene.ts'
import { extension, type Gltf } from './container.ts'

const DRACO = 'KHR_draco_mesh_compression'
const MESHOPT = 'EXT_meshopt_compression'
const [TRIANGLES, STRIP, FAN] = [4, 5, 6]
/** What stands for 1 in a normalised integer, by component type. */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 }
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 }
const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 }

let draco: Promise<unknown> | undefined

/** Has glTF-Transform unpack the accessors and meshes alone, so that a fault elsewhere cannot stop it. */
export async function decodeGeometry(file: string, gltf: Gltf): Promise<Root> {
  checkRanges(file, gltf)
  const { json, buffers } = gltf
  const used = [DRACO, MESHOPT].filter((name) => json.extensionsUsed?.includes(name))
  const io = new NodeIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
  if (used.includes(DRACO)) {
    draco ??= import('draco3dgltf').then((library) => library.default.createDecoderModule())
    io.registerDependencies({ 'draco3d.decoder': await draco })
  }
  if (used.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder')
    await MeshoptDecoder.ready
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder })
  }
  const document = await io.readJSON({
    json: {
      asset: { version: '2.0' },
      extensionsUsed: used,
      extensionsRequired: used,
      buffers: json.buffers?.map((buffer, index) => ({ ...buffer, uri: `${index}.bin` })),
      bufferViews: json.bufferViews,
      accessors: json.accessors,
      meshes: json.meshes?.map(({ primitives }) => ({
        primitives: primitives.map((primitive) => ({ ...primitive, material: undefined })),
      })),
    },
    resources: Object.fromEntries(
      buffers.map((bytes, index) => [`${index}.bin`, bytes as Uint8Array<ArrayBuffer>]),
    ),
  })
  return document.getRoot()
}

/** Before anything is unpacked, so that a wrong count costs no memory and reads nothing but its buffer. */
function checkRanges(file: string, { json, buffers }: Gltf): void {
  for (const view of json.bufferViews ?? []) {
    const { buffer, byteOffset = 0, byteLength } = extension<GLTF.IBufferView>(view, MESHOPT) ?? view
    if (![byteOffset, byteLength].every(Number.isInteger))
      throw damaged(file, 'the offset or length of a buffer view is not a whole number')
    if (byteOffset + byteLength > buffers[buffer].length) {
      const { uri = 'data:' } = json.buffers?.[buffer] ?? {}
      throw cutShort(
        file,
        `the buffer ${uri.startsWith('data:') ? buffer : `"${uri.slice(0, 80)}"`} ends early`,
      )
    }
  }
  let items = 0
  for (const { count, bufferView, byteOffset = 0, componentType, type } of json.accessors ?? []) {
    checkCount(file, count, LIMITS.vertices, 'vertices')
    checkCount(file, (items += count), LIMITS.accessorItems, 'items in its accessors')
    if (bufferView === undefined) continue
    const size = COMPONENT_BYTES[componentType] * COMPONENTS[type]
    const { byteStride = size, byteLength = 0 } = json.bufferViews?.[bufferView] ?? {}
    if (byteOffset + (count - 1) * byteStride + size > byteLength)
      throw damaged(file, 'an accessor overruns its data')
  }
}

function valuesOf(accessor: Accessor): ArrayLike<number> {
  return (accessor.getArray() as ArrayLike<number> | null) ?? []
}

/** The values as floats, `width` to an item. Any that an item lacks are 1 by default, as alpha is. */
export function floatsOf(accessor: Accessor, width: number, lacking = 1): Float32Array {
  const values = valuesOf(accessor)
  const given = accessor.getElementSize()
  if (values instanceof Float32Array && given === width) return values
  const full = accessor.getNormalized() ? (FULL_SCALE[accessor.getComponentType()] ?? 1) : 1
  const floats = new Float32Array(accessor.getCount() * width)
  for (let to = 0, from = 0; to < floats.length; from += given) {
    for (let part = 0; part < width; part++)
      floats[to++] = part < given ? values[from + part] / full : lacking
  }
  return floats
}

/** Points and lines make no surface. `weights` are those of its morph targets. */
export function toSurface(file: string, primitive: Primitive, weights: number[]): Surface | undefined {
  const position = primitive.getAttribute('POSITION')
  const mode = primitive.getMode()
  if (!position || ![TRIANGLES, STRIP, FAN].includes(mode)) return undefined
  const count = position.getCount()
  const morphed = (name: string, accessor: Accessor, width: number): Float32Array =>
    primitive.listTargets().reduce(
      (values, target, at) => {
        const weight = weights.at(at) ?? 0
        const shifts = weight === 0 ? null : target.getAttribute(name)
        if (!shifts) return values
        if (shifts.getCount() !== count) throw damaged(file, 'a morph target does not fit its mesh')
        const added = floatsOf(shifts, width, 0)
        return values.map((value, index) => value + weight * added[index])
      },
      floatsOf(accessor, width),
    )
  const attribute = (name: string, width: number): Float32Array | undefined => {
    const accessor = primitive.getAttribute(name)
    return accessor?.getCount() === count ? morphed(name, accessor, width) : undefined
  }
  const given = primitive.getIndices()
  const corners = given ? new Uint32Array(valuesOf(given)) : sequence(count)
  if (corners.some((vertex) => vertex >= count))
    throw damaged(file, 'a triangle uses a vertex that does not exist')
  return {
    positions: morphed('POSITION', position, 3),
    indices:
      mode === TRIANGLES ? corners.subarray(0, corners.length - (corners.length % 3)) : unroll(corners, mode),
    normals: attribute('NORMAL', 3),
    uvs: attribute('TEXCOORD_0', 2),
    secondUvs: attribute('TEXCOORD_1', 2),
    colours: attribute('COLOR_0', 4),
  }
}

function unroll(corners: Uint32Array, mode: number): Uint32Array {
  const indices = new NumberList(Uint32Array)
  if (mode === STRIP) unrollStrip(corners, indices)
  else
    for (let last = 2; last < corners.length; last++)
      indices.push3(corners[0], corners[last - 1], corners[last])
  return indices.view()
}
