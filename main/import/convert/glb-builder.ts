const [UNSIGNED_SHORT, UNSIGNED_INT, FLOAT] = [5123, 5125, 5126]
const [VERTEX_DATA, INDEX_DATA] = [34962, 34963]
const TYPES: Record<number, string> = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' }

type List =
  | 'nodes'
  | 'meshes'
  | 'materials'
  | 'textures'
  | 'samplers'
  | 'images'
  | 'accessors'
  | 'bufferViews'
  | 'skins'
  | 'animations'

/** Collects the lists and the bytes of a GLB file. The same calls give the same bytes. */
export class GlbBuilder {
  private readonly lists: Partial<Record<List, object[]>> = {}
  private readonly shared = new Map<unknown, number>()
  private readonly extensions = new Set<string>()
  private readonly required = new Set<string>()
  private readonly chunks: Uint8Array[] = []
  private length = 0

  /** Returns the item's index. */
  add(list: List, item: object): number {
    return (this.lists[list] ??= []).push(item) - 1
  }

  /** Adds an item only the first time that `key` is seen. */
  share(list: List, key: unknown, make: () => object): number {
    const index = this.shared.get(key) ?? this.add(list, make())
    this.shared.set(key, index)
    return index
  }

  /** Returns the `extensions` of an item, and notes that the file uses this one. */
  extend(name: string, value: object, required = false): object {
    this.extensions.add(name)
    if (required) this.required.add(name)
    return { [name]: value }
  }

  addBytes({ buffer, byteOffset, byteLength }: ArrayBufferView, target?: number): number {
    const view = this.add('bufferViews', { buffer: 0, byteOffset: this.length, byteLength, target })
    const padding = new Uint8Array(-byteLength & 3)
    this.chunks.push(new Uint8Array(buffer, byteOffset, byteLength), padding)
    this.length += byteLength + padding.length
    return view
  }

  addAttribute(values: Float32Array | Uint16Array, width: number, range?: object): number {
    return this.addNumbers(values, width, range, VERTEX_DATA)
  }

  addNumbers(values: Float32Array | Uint16Array, width: number, range?: object, target?: number): number {
    const bufferView = this.addBytes(values, target)
    const count = values.length / width
    return this.add('accessors', {
      bufferView,
      componentType: values instanceof Float32Array ? FLOAT : UNSIGNED_SHORT,
      count,
      type: TYPES[width],
      ...range,
    })
  }

  addIndices(indices: Uint32Array, vertices: number): number {
    const short = vertices < 0xffff
    return this.add('accessors', {
      bufferView: this.addBytes(short ? new Uint16Array(indices) : indices, INDEX_DATA),
      componentType: short ? UNSIGNED_SHORT : UNSIGNED_INT,
      count: indices.length,
      type: TYPES[1],
    })
  }

  /** The file in pieces, to be written one after another. */
  finish(roots: number[], rig: number[] = []): Uint8Array[] {
    const listed = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined)
    const text = JSON.stringify({
      asset: { version: '2.0', generator: 'Foothold' },
      extensionsUsed: listed([...this.extensions]),
      extensionsRequired: listed([...this.required]),
      scene: 0,
      scenes: [{ nodes: listed(roots) }, ...(rig.length > 0 ? [{ name: 'Rig', nodes: rig }] : [])],
      ...this.lists,
      buffers: this.length > 0 ? [{ byteLength: this.length }] : undefined,
    })
    const json = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3))
    const binary = this.length > 0 ? [words(this.length, 'BIN\0'), ...this.chunks] : []
    const total = 20 + json.length + (this.length > 0 ? 8 + this.length : 0)
    return [words('glTF', 2, total, json.length, 'JSON'), json, ...binary]
  }
}

function words(...values: (number | string)[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4)
  values.forEach((value, at) =>
    typeof value === 'string' ? bytes.write(value, at * 4) : bytes.writeUInt32LE(value, at * 4),
  )
  return bytes
}
