import { cutShort, damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import type { TextScanner } from '../text-scanner.ts'

export interface NumberType {
  bytes: number
  /** What stands for 1 in a colour. */
  full: number
  read(data: DataView, at: number, littleEndian: boolean): number
}

export interface Property {
  name: string
  type: NumberType
  /** Present for a list, which starts with its length. */
  lengthType?: NumberType
}

export interface Element {
  name: string
  count: number
  properties: Property[]
}

export interface Header {
  encoding: string
  elements: Element[]
  texture?: string
}

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian']
const TYPES: [string[], NumberType][] = [
  [['char', 'int8'], { bytes: 1, full: 127, read: (data, at) => data.getInt8(at) }],
  [['uchar', 'uint8'], { bytes: 1, full: 255, read: (data, at) => data.getUint8(at) }],
  [['short', 'int16'], { bytes: 2, full: 255, read: (data, at, little) => data.getInt16(at, little) }],
  [['ushort', 'uint16'], { bytes: 2, full: 65535, read: (data, at, little) => data.getUint16(at, little) }],
  [['int', 'int32'], { bytes: 4, full: 255, read: (data, at, little) => data.getInt32(at, little) }],
  [['uint', 'uint32'], { bytes: 4, full: 255, read: (data, at, little) => data.getUint32(at, little) }],
  [['float', 'float32'], { bytes: 4, full: 1, read: (data, at, little) => data.getFloat32(at, little) }],
  [['double', 'float64'], { bytes: 8, full: 1, read: (data, at, little) => data.getFloat64(at, little) }],
]

/** Leaves the scanner at the first byte of the data. */
export function readHeader(text: TextScanner): Header {
  const { file } = text
  if (!text.skipBlank() || !text.takeWord('ply')) throw damaged(file, 'it is not a PLY file')
  // Where lines end in a lone CR, binary data may start with what looks like an LF.
  const endsInPairs = text.bytes.toString('latin1', text.at, text.at + 8).includes('\r\n')
  const header: Header = { encoding: '', elements: [] }
  const typeNamed = (name = ''): NumberType => {
    const type = TYPES.find(([names]) => names.includes(name))?.[1]
    if (!type) throw damaged(file, `"${name.slice(0, 24)}" is not a type of number`, text.place())
    return type
  }
  while (text.skipBlank() && !text.takeWord('end_header')) {
    const line = text.restOfLine()
    if (text.at === text.bytes.length) break
    const [keyword, first, second = '', third, fourth = ''] = line.toLowerCase().split(/\s+/)
    if (keyword === 'format') header.encoding = first
    else if (keyword === 'comment') header.texture ??= /^\S+\s+texturefile\s+(.+)/i.exec(line)?.[1]
    else if (keyword === 'element') {
      if (!/^\d+$/.test(second)) throw damaged(file, 'an element has no count', text.place())
      checkCount(
        file,
        Number(second),
        first === 'face' ? LIMITS.triangles : LIMITS.vertices,
        `"${first}" elements`,
      )
      header.elements.push({ name: first, count: Number(second), properties: [] })
    } else if (keyword === 'property') {
      const property =
        first === 'list'
          ? { name: fourth, type: typeNamed(third), lengthType: typeNamed(second) }
          : { name: second, type: typeNamed(first) }
      header.elements.at(-1)?.properties.push(property)
    }
  }
  if (text.at === text.bytes.length && header.elements.some(({ count }) => count > 0)) {
    throw cutShort(file, 'it ends before its data')
  }
  if (!ENCODINGS.includes(header.encoding)) throw damaged(file, 'its header names no known format')
  text.skipLine()
  text.at += endsInPairs ? 2 : 1
  return header
}
