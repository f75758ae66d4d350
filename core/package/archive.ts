import { InputError, messageOf } from '../level/input-error.ts'
import type { BakedLevel } from '../play/baked.ts'
import { parseReplay } from '../play/parse-replay.ts'
import type { Replay } from '../play/replay.ts'
import { decodeCollision } from './collision-file.ts'
import { decodeLogic } from './logic-file.ts'
import { FILES, FOLDERS, parseManifest, type Manifest } from './manifest.ts'
import { listZip, unpackZip } from './read-zip.ts'
import { sha256 } from './sha256.ts'

const MAX_MANIFEST_BYTES = 32 * 1024 * 1024
const NEEDED: string[] = [FILES.model, FILES.collision, FILES.logic, FILES.report]

type Bytes = Uint8Array<ArrayBuffer>

export interface FileFault {
  path: string
  fault: 'changed' | 'missing' | 'added'
}

export function describeFault({ path, fault }: FileFault): string {
  return `"${path}" ${fault === 'missing' ? 'is missing' : `was ${fault} after the export`}.`
}

/** A package, open for reading. A file is unpacked, and held against its hash, only when it is asked for. */
export class Archive {
  readonly manifest: Manifest
  /** What to call it in messages. */
  readonly file: string
  private readonly zip: Uint8Array
  private readonly sizes: Map<string, number>

  /** Throws an InputError for what is not a package that this version can read. */
  constructor(zip: Uint8Array, file: string) {
    this.file = file
    this.zip = zip
    this.sizes = listZip(zip, file)
    const size = this.sizes.get(FILES.manifest)
    if (size === undefined)
      throw new InputError(file, `this is not a Foothold package: it has no ${FILES.manifest}.`)
    const files = size > MAX_MANIFEST_BYTES ? FILES.manifest : unpackZip(zip, new Set([FILES.manifest]))
    if (typeof files === 'string')
      throw new InputError(file, `its ${FILES.manifest} is damaged, too large or behind a password.`)
    this.manifest = parseManifest(files[FILES.manifest], file)
  }

  /** Whether the manifest lists it. */
  has(path: string): boolean {
    return Object.hasOwn(this.manifest.files, path)
  }

  async read(path: string): Promise<Bytes> {
    return (await this.readAll([path]))[0]
  }

  /** The files in one of the package's folders, by their paths in the project. */
  async readFolder(name: keyof typeof FOLDERS): Promise<Map<string, Bytes>> {
    const paths = Object.keys(this.manifest.files).filter((path) => path.startsWith(FOLDERS[name]))
    const files = await this.readAll(paths)
    return new Map(paths.map((path, at) => [path.slice(FOLDERS[name].length), files[at]]))
  }

  async readBaked(): Promise<BakedLevel> {
    const geometry = await this.decode(FILES.collision, decodeCollision)
    const logic = await this.decode(FILES.logic, (bytes) => decodeLogic(bytes, geometry.meshes.length))
    return { ...geometry, logic }
  }

  /** A level with no way to win has none. */
  async readWalkthrough(): Promise<Replay | undefined> {
    if (!this.has(FILES.walkthrough)) return undefined
    return parseReplay(await this.read(FILES.walkthrough), `${this.file}: ${FILES.walkthrough}`)
  }

  async findFaults(): Promise<FileFault[]> {
    const paths = new Set([...NEEDED, ...Object.keys(this.manifest.files), ...this.sizes.keys()])
    paths.delete(FILES.manifest)
    return (await this.examine([...paths])).faults
  }

  private async readAll(paths: string[]): Promise<Bytes[]> {
    const { files, faults } = await this.examine(paths)
    if (faults.length > 0) throw new InputError(this.file, describeFault(faults[0]))
    return files
  }

  private async examine(paths: string[]): Promise<{ files: Bytes[]; faults: FileFault[] }> {
    const listed = this.manifest.files
    const wanted = paths.filter((path) => this.has(path) && this.sizes.get(path) === listed[path].bytes)
    const unpacked = unpackZip(this.zip, new Set(wanted))
    if (typeof unpacked === 'string') return { files: [], faults: [{ path: unpacked, fault: 'changed' }] }
    const faults: FileFault[] = []
    for (const path of paths) {
      if (!this.sizes.has(path)) faults.push({ path, fault: 'missing' })
      else if (!this.has(path)) faults.push({ path, fault: 'added' })
      else if (!unpacked[path] || (await sha256(unpacked[path])) !== listed[path].sha256)
        faults.push({ path, fault: 'changed' })
    }
    return { files: paths.map((path) => unpacked[path]), faults }
  }

  private async decode<Value>(path: string, decode: (bytes: Bytes) => Value): Promise<Value> {
    const bytes = await this.read(path)
    try {
      return decode(bytes)
    } catch (error) {
      throw new InputError(this.file, `its ${path} cannot be used: ${messageOf(error)}.`)
    }
  }
}
