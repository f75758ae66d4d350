import { inflateSync } from 'node:zlib'
import { decodeText } from '../../../../core/level/decode-text.ts'
import { InputError } from '../../../../core/level/input-error.ts'
import { cutShort, damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'

/** An FBX file, binary or text, is a tree of these. */
export interface FbxRecord {
  name: string
  values: (number | string)[]
  children: FbxRecord[]
}

const VERSION_AT = 23
const FIRST_WIDE_VERSION = 7500
const TOKEN = /;.*|"[^"]*"|[{}]|[^\s,{}";:]+:?/g

type Scalar = [bytes: number, read: (bytes: Buffer, at: number) => number]
const BYTE: Scalar = [1, (bytes, at) => bytes.readUInt8(at)]
const SCALARS = new Map<string, Scalar>([
  ['B', BYTE],
  ['C', BYTE],
  ['Y', [2, (bytes, at) => bytes.readInt16LE(at)]],
  ['I', [4, (bytes, at) => bytes.readInt32LE(at)]],
  ['F', [4, (bytes, at) => bytes.readFloatLE(at)]],
  ['D', [8, (bytes, at) => bytes.readDoubleLE(at)]],
  ['L', [8, (bytes, at) => Number(bytes.readBigInt64LE(at))]],
])

export function child(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((each) => each.name === name)
}

/** The numbers that end a named entry in a record's table of properties. */
export function property(record: FbxRecord | undefined, name: string): number[] {
  const table = child(record, 'Properties70') ?? child(record, 'Properties60')
  const values = table?.children.find((entry) => entry.values[0] === name)?.values ?? []
  return values.filter((value) => typeof value === 'number')
}

export function isBinary(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 18) === 'Kaydara FBX Binary'
}

/** Such as 6100 or 7400. */
export function versionOf(file: string, bytes: Buffer): number {
  if (isBinary(bytes)) {
    if (bytes.length < VERSION_AT + 4) throw cutShort(file, 'it ends inside its header')
    return bytes.readUInt32LE(VERSION_AT)
  }
  const version = /FBXVersion:\s*(\d+)/.exec(bytes.toString('latin1', 0, 65536))
  if (!version) throw damaged(file, 'it is not an FBX file')
  return Number(version[1])
}

/** The top-level records with these names, as the children of one. */
export function readRecords(file: string, bytes: Buffer, names: string[]): FbxRecord {
  try {
    const children = isBinary(bytes)
      ? readBinary(file, bytes, names)
      : readText(file, decodeText(bytes), names)
    return { name: '', values: [], children }
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file, 'its records cannot be read')
  }
}

function readBinary(file: string, bytes: Buffer, names: string[]): FbxRecord[] {
  const word = versionOf(file, bytes) >= FIRST_WIDE_VERSION ? 8 : 4
  let at = VERSION_AT + 4
  const take = (length: number): Buffer => bytes.subarray(at, (at += length))

  function readValue(into: FbxRecord['values']): void {
    const type = take(1).toString('latin1')
    if (type === 'S' || type === 'R') {
      const text = decodeText(take(take(4).readUInt32LE()))
      // Binary files write "Model::Door" the other way round.
      into.push(text.split('\0\x01').reverse().join('::'))
      return
    }
    const scalar = SCALARS.get(type.toUpperCase())
    if (!scalar) throw new RangeError('The type is unknown.')
    const [size, read] = scalar
    if (SCALARS.has(type)) return void into.push(read(take(size), 0))
    const [count, packed, length] = [0, 1, 2].map(() => take(4).readUInt32LE())
    checkCount(file, count, LIMITS.vertices, 'values in one list')
    const data = packed ? inflateSync(take(length), { maxOutputLength: count * size + 1 }) : take(length)
    for (let item = 0; item < count; item++) into.push(read(data, item * size))
  }

  function readList(limit: number, depth: number): FbxRecord[] {
    checkCount(file, depth, LIMITS.nesting, 'levels of nesting')
    const records: FbxRecord[] = []
    while (at < limit) {
      const header = take(word * 3 + 1)
      if (at > bytes.length || header.readUInt32LE(0) > bytes.length)
        throw cutShort(file, 'it ends inside a record')
      const end = header.readUInt32LE(0)
      if (end === 0) return records
      const record: FbxRecord = { name: take(header[word * 3]).toString('latin1'), values: [], children: [] }
      if (end < at) throw new RangeError('A record ends before it starts.')
      if (depth > 0 || names.includes(record.name)) {
        for (let left = header.readUInt32LE(word); left > 0; left--) readValue(record.values)
        if (at > end) throw new RangeError('A record overruns its end.')
        records.push({ ...record, children: readList(end, depth + 1) })
      }
      at = end
    }
    return records
  }
  return readList(bytes.length, 0)
}

function readText(file: string, text: string, names: string[]): FbxRecord[] {
  return names.flatMap((name) => {
    const start = text.search(new RegExp(`^[ \\t]*${name}:\\s*\\{`, 'm'))
    if (start < 0) return []
    const open: FbxRecord[] = [{ name: '', values: [], children: [] }]
    for (const [token] of text.slice(start).matchAll(TOKEN)) {
      const { children } = open[open.length - 1]
      const last = children.at(-1)
      if (token.startsWith(';')) continue
      if (token === '{' && last) checkCount(file, open.push(last), LIMITS.nesting, 'levels of nesting')
      else if (token === '}') {
        open.pop()
        if (open.length === 1) return open[0].children
      } else if (token.startsWith('"')) last?.values.push(token.slice(1, -1))
      else if (token.endsWith(':')) children.push({ name: token.slice(0, -1), values: [], children: [] })
      else last?.values.push(Number(token))
    }
    throw cutShort(file, `its ${name} have no end`)
  })
}
