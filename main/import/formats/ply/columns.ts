import { cutShort, damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { NumberList } from '../../mesh/number-list.ts'
import type { Source } from '../../sources/source.ts'
import type { TextScanner } from '../text-scanner.ts'
import type { Element, Header, NumberType } from './header.ts'

const ROWS_BETWEEN_REPORTS = 0x40000

/** One property's values for every item of an element. */
export interface Column {
  values: Float64Array
  /** For a list: where each item's values end. */
  ends: Uint32Array
  full: number
}

export type Columns = Map<string, Column>

type NextNumber = (type: NumberType) => number

/** The columns of each element, by name. Those that are not `wanted` are passed over. */
export function readElements(
  source: Source,
  text: TextScanner,
  header: Header,
  wanted: Set<string>,
): Map<string, Columns> {
  const next =
    header.encoding === 'ascii' ? textNumbers(text) : binaryNumbers(text, header.encoding.includes('little'))

  function readElement({ name, count, properties }: Element): Columns {
    if (count * properties.length > text.bytes.length - text.at) {
      throw cutShort(source.file, `it has no room for its ${count} "${name}" elements`)
    }
    const lists = properties.map((property) => ({
      ...property,
      values: wanted.has(property.name) ? new NumberList(Float64Array, count) : undefined,
      ends: new Uint32Array(property.lengthType ? count : 0),
    }))
    for (let row = 0; row < count && lists.length > 0; row++) {
      for (const { type, lengthType, values, ends } of lists) {
        const length = lengthType ? next(lengthType) : 1
        if (!(length >= 0) || length % 1 !== 0) throw damaged(source.file, `a list has the length ${length}`)
        if (name === 'face') checkCount(source.file, length, LIMITS.polygonCorners * 2, 'values in one face')
        for (let item = 0; item < length; item++) {
          const value = next(type)
          values?.push(value)
        }
        if (lengthType && values) ends[row] = values.length
      }
      if (row % ROWS_BETWEEN_REPORTS === 0) source.progress(text.at / text.bytes.length)
    }
    return new Map(
      lists.flatMap(({ name: key, values, ends, type }) =>
        values ? [[key, { values: values.view(), ends, full: type.full }]] : [],
      ),
    )
  }

  return new Map(header.elements.map((element) => [element.name, readElement(element)]))
}

function textNumbers(text: TextScanner): NextNumber {
  return () => {
    const value = text.skipBlank() ? text.number() : NaN
    if (!Number.isNaN(value)) return value
    // Scanners write "nan" for a normal that they could not find.
    if (text.takeNonFinite()) return NaN
    throw text.expected('a number')
  }
}

function binaryNumbers(text: TextScanner, littleEndian: boolean): NextNumber {
  const { buffer, byteOffset, length } = text.bytes
  const data = new DataView(buffer, byteOffset, length)
  return (type) => {
    const { at } = text
    text.at += type.bytes
    if (text.at > length) throw cutShort(text.file, 'it ends before all its elements')
    return type.read(data, at, littleEndian)
  }
}
