import type { GLTF } from '@gltf-transform/core'
import { decodeText } from '../../../../core/level/decode-text.ts'
import { InputError, messageOf } from '../../../../core/level/input-error.ts'
import { checkHasContent, cutShort, damaged } from '../../faults.ts'
import type { Source } from '../../sources/source.ts'

const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8]

/** A glTF file with its buffers at hand. A buffer that only stands in for compressed data is empty. */
export interface Gltf {
  json: GLTF.IGLTF
  buffers: Buffer[]
}

/** Tells text from binary by the content, since files get renamed. */
export async function openGltf(source: Source, bytes: Buffer): Promise<Gltf> {
  const { file } = source
  const [text, binary] = bytes.toString('latin1', 0, 4) === 'glTF' ? chunksOf(file, bytes) : [bytes]
  const json = parseJson(file, text)
  const buffers: Buffer[] = []
  for (const [index, { uri }] of (json.buffers ?? []).entries()) {
    buffers.push(uri ? await readBuffer(source, uri) : index === 0 && binary ? binary : Buffer.alloc(0))
  }
  return { json, buffers }
}

export function extension<Shape>(
  holder: { extensions?: unknown } | undefined,
  name: string,
): Shape | undefined {
  return (holder?.extensions as Record<string, Shape> | undefined)?.[name]
}

export function fromDataUri(uri: string): Buffer | undefined {
  return /^data:/i.test(uri) ? Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64') : undefined
}

export function viewBytes({ json, buffers }: Gltf, index: number): Buffer {
  const view = json.bufferViews?.[index]
  const start = view?.byteOffset ?? 0
  return view ? buffers[view.buffer].subarray(start, start + view.byteLength) : Buffer.alloc(0)
}

function tooOld(file: string): InputError {
  return new InputError(
    file,
    'is not glTF 2.0, the only version that is supported. Export it again as glTF 2.0.',
  )
}

function chunksOf(file: string, bytes: Buffer): Buffer[] {
  if (bytes.length < HEADER_BYTES + CHUNK_HEADER_BYTES) throw cutShort(file, 'it ends inside its header')
  if (bytes.readUInt32LE(4) !== 2) throw tooOld(file)
  const length = bytes.readUInt32LE(8)
  if (length > bytes.length) throw cutShort(file, `it has ${bytes.length} of its ${length} bytes`)
  const textEnd = HEADER_BYTES + CHUNK_HEADER_BYTES + bytes.readUInt32LE(HEADER_BYTES)
  return [
    bytes.subarray(HEADER_BYTES + CHUNK_HEADER_BYTES, textEnd),
    bytes.subarray(textEnd + CHUNK_HEADER_BYTES),
  ]
}

function parseJson(file: string, bytes: Buffer): GLTF.IGLTF {
  // Some exporters pad with zeros.
  const text = decodeText(bytes.subarray(0, bytes.findLastIndex((byte) => byte > 0) + 2))
    .replace(/\0$/, '')
    .trim()
  if (!text.startsWith('{')) throw damaged(file, 'it is not a glTF file, which starts with "{" or "glTF"')
  let json: Partial<GLTF.IGLTF>
  try {
    // The Khronos form of this extension is read by the same decoder.
    json = JSON.parse(
      text.replaceAll('"KHR_meshopt_compression"', '"EXT_meshopt_compression"'),
    ) as Partial<GLTF.IGLTF>
  } catch (error) {
    if (!text.endsWith('}')) throw cutShort(file, 'its JSON has no end')
    throw damaged(file, `its JSON is not valid (${messageOf(error)})`)
  }
  if (!String(json.asset?.version).startsWith('2')) throw tooOld(file)
  return json as GLTF.IGLTF
}

async function readBuffer(source: Source, uri: string): Promise<Buffer> {
  const embedded = fromDataUri(uri)
  if (embedded) return embedded
  const companion = await source.companion('buffer', uri)
  if (!companion) {
    throw new InputError(
      source.file,
      `needs the buffer "${uri}", which is missing. Put that .bin file beside it.`,
    )
  }
  checkHasContent(companion.path, companion.bytes)
  return companion.bytes
}
