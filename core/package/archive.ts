import { InputError, messageOf } from '../level/input-error.ts'
import type { BakedLevel } from '../play/baked.ts'
import { parseReplay } from '../play/parse-replay.ts'
import type { Replay } from '../play/replay.ts'
import { decodeCollision } from './collision-file.ts'
import { decodeLogic } from './logic-file.ts'
import { FILES, FOLDERS, parseManifest, type Manifest } from './manifest.ts'
import { readZip, type ZipEntry } from './read-zip.ts'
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
  private readonly entries: Map<string, ZipEntry>

  /** Throws an InputError for what is not a package that this version can read. */
  constructor(zip: Uint8Array, file: string) {
    this.file = file
    this.entries = readZip(zip, file)
    const entry = this.entries.get(FILES.manifest)
    if (!entry) throw new InputError(file, `this is not a Foothold package: it has no ${FILES.manifest}.`)
    const bytes = entry.bytes > MAX_MANIFEST_BYTES ? undefined : entry.unpack()
    if (!bytes) throw new InputError(file, `its ${FILES.manifest} is damaged or too large.`)
    this.manifest = parseManifest(bytes, file)
  }

  /** Whether the manifest lists it. */
  has(path: string): boolean {
    return Object.hasOwn(this.manifest.files, path)
  }

  async read(path: string): Promise<Bytes> {
    const found = await this.examine(path)
    if (typeof found === 'string') throw new InputError(this.file, describeFault({ path, fault: found }))
    return found
  }

  /** The files in one of the package's folders, by their paths in the project. */
  async readFolder(name: keyof typeof FOLDERS): Promise<Map<string, Bytes>> {
    const files = new Map<string, Bytes>()
    for (const path of Object.keys(this.manifest.files))
      if (path.startsWith(FOLDERS[name])) files.set(path.slice(FOLDERS[name].length), await this.read(path))
    return files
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
    const faults: FileFault[] = []
    for (const path of new Set([...NEEDED, ...Object.keys(this.manifest.files), ...this.entries.keys()])) {
      const found = path === FILES.manifest ? undefined : await this.examine(path)
      if (typeof found === 'string') faults.push({ path, fault: found })
    }
    return faults
  }

  private async examine(path: string): Promise<Bytes | FileFault['fault']> {
    const entry = this.entries.get(path)
    if (!entry) return 'missing'
    if (!this.has(path)) return 'added'
    const listed = this.manifest.files[path]
    const bytes = entry.bytes === listed.bytes ? entry.unpack() : undefined
    return bytes && (await sha256(bytes)) === listed.sha256 ? bytes : 'changed'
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
