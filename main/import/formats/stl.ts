import { decodeText, utf16Encoding } from '../../../core/level/decode-text.ts'
import { cutShort, damaged } from '../faults.ts'
import { checkCount, LIMITS } from '../limits.ts'
import { sequence } from '../mesh/gather.ts'
import { NumberList } from '../mesh/number-list.ts'
import { triangulate } from '../mesh/triangulate.ts'
import { weld } from '../mesh/weld.ts'
import { linearFromSrgb, sceneNode, type Scene, type SceneNode, type Surface } from '../scene.ts'
import type { Source } from '../sources/source.ts'
import { TextScanner } from './text-scanner.ts'

const [COUNT_AT, HEADER_BYTES, FACET_BYTES, NORMAL_BYTES, COLOUR_AT] = [80, 84, 50, 12, 48]
const COLOUR_FLAG = 0x8000
const FACETS_BETWEEN_REPORTS = 0x20000

/** The normals in these files are so often wrong that they are not read. */
export function readStl(source: Source): Scene {
  return {
    nodes: isText(source.bytes) ? readText(source) : [sceneNode('', [readBinary(source)])],
    pivotless: true,
  }
}

/** Many binary files start with "solid" too, so that alone decides nothing. */
function isText(bytes: Buffer): boolean {
  if (
    bytes.length >= HEADER_BYTES &&
    bytes.length === HEADER_BYTES + bytes.readUInt32LE(COUNT_AT) * FACET_BYTES
  )
    return false
  const start = bytes.subarray(0, 512)
  const head = utf16Encoding(start) ? decodeText(start) : start.toString()
  return /^\s*(solid|facet)/i.test(head) && !head.replace(/\0+$/, '').includes('\0')
}

function readBinary(source: Source): Surface {
  const { file, bytes } = source
  if (bytes.length < HEADER_BYTES) throw cutShort(file, 'it ends inside its header')
  const room = (bytes.length - HEADER_BYTES) / FACET_BYTES
  // Programs that write as they go leave the count at zero.
  const count = bytes.readUInt32LE(COUNT_AT) || (Number.isInteger(room) ? room : 0)
  if (count > room)
    throw cutShort(file, `it has ${Math.floor(room)} of its ${count} triangles, or is not an STL file`)
  checkCount(file, count, LIMITS.triangles, 'triangles')
  const data = new DataView(bytes.buffer, bytes.byteOffset + HEADER_BYTES)
  const positions = new Float32Array(count * 9)
  for (let facet = 0, to = 0; facet < count; facet++) {
    const start = facet * FACET_BYTES + NORMAL_BYTES
    for (let value = 0; value < 9; value++) positions[to++] = data.getFloat32(start + value * 4, true)
  }
  source.progress(0.3)
  const colours = readColours(data, count, bytes.subarray(0, COUNT_AT).includes('COLOR='))
  const loose = { positions, indices: sequence(count * 3) }
  return colours ? { ...loose, colours } : weld(loose)
}

/** Five bits a colour. Materialise puts red lowest and clears the flag; others put blue lowest and set it. */
function readColours(data: DataView, count: number, materialise: boolean): Float32Array | undefined {
  let colours: Float32Array | undefined
  for (let facet = 0; facet < count; facet++) {
    const packed = data.getUint16(facet * FACET_BYTES + COLOUR_AT, true)
    if (packed === 0 || packed >= COLOUR_FLAG === materialise) continue
    colours ??= new Float32Array(count * 12).fill(1)
    const colour = (materialise ? [0, 5, 10] : [10, 5, 0]).map((shift) =>
      linearFromSrgb(((packed >> shift) & 31) / 31),
    )
    for (let corner = 0; corner < 3; corner++) colours.set(colour, facet * 12 + corner * 4)
  }
  return colours
}

function readText(source: Source): SceneNode[] {
  const text = new TextScanner(source.file, source.bytes)
  const nodes: SceneNode[] = []
  let facets = 0
  while (text.skipBlank()) {
    const name = text.takeWord('solid') ? text.restOfLine() : ''
    const positions = new NumberList(Float64Array)
    const indices = new NumberList(Uint32Array)
    while (text.skipBlank() && !text.takeWord('endsolid')) {
      if (text.takeWord('color')) text.skipLine()
      else readFacet(text, positions, indices)
      checkCount(source.file, ++facets, LIMITS.triangles, 'triangles')
      if (facets % FACETS_BETWEEN_REPORTS === 0) source.progress(text.at / text.bytes.length)
    }
    text.skipLine()
    nodes.push(sceneNode(name, [weld({ positions: positions.view(), indices: indices.view() })]))
    checkCount(source.file, nodes.length, LIMITS.nodes, 'solids')
  }
  if (!/endsolid/i.test(text.bytes.subarray(-1024).toString('latin1'))) {
    source.warn('The file has no "endsolid" at its end, so it may be truncated.')
  }
  // A lone solid is named after the program that wrote it as often as not.
  return nodes.length === 1 ? [{ ...nodes[0], name: '' }] : nodes
}

function readFacet(
  text: TextScanner,
  positions: NumberList<Float64Array>,
  indices: NumberList<Uint32Array>,
): void {
  expectWord(text, 'facet')
  while (text.skipBlank() && !text.takeWord('outer')) text.skipWord()
  expectWord(text, 'loop')
  const first = positions.length / 3
  while (text.skipBlank() && text.takeWord('vertex'))
    positions.push3(text.coordinate(), text.coordinate(), text.coordinate())
  expectWord(text, 'endloop')
  expectWord(text, 'endfacet')
  const count = positions.length / 3 - first
  if (count < 3) throw damaged(text.file, 'a facet has fewer than three vertices', text.place())
  if (count === 3) return indices.push3(first, first + 1, first + 2)
  checkCount(text.file, count, LIMITS.polygonCorners, 'corners in one face')
  const corners = new NumberList(Uint32Array)
  triangulate(positions.view().subarray(first * 3), sequence(count), 0, count, corners)
  for (const corner of corners.view()) indices.push(first + corner)
}

function expectWord(text: TextScanner, word: string): void {
  if (!text.skipBlank() || !text.takeWord(word)) throw text.expected(`"${word}"`)
}
