import { InputError, messageOf } from '../level/input-error.ts'
import type { BakedLevel } from '../play/baked.ts'
import { parseReplay } from '../play/parse-replay.ts'
import type { Replay } from '../play/replay.ts'
import { decodeCollision } from './collision-file.ts'
import { joinModel } from './join-model.ts'
import { decodeLogic } from './logic-file.ts'
import {
  FILES,
  filesOfLevel,
  FOLDERS,
  levelsOf,
  parseManifest,
  type LevelEntry,
  type Manifest,
} from './manifest.ts'
import { Parts, type FetchPart, type Volume } from './parts.ts'
import { listZip, MAX_MANIFEST_BYTES, unpackZip } from './read-zip.ts'
import { sha256 } from './sha256.ts'

const NEEDS_SITE =
  'this is the first file of a web export, and its levels are in others. Export a package instead.'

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
  /** A single level's package has one. */
  readonly levels: LevelEntry[]
  private readonly own: Volume
  private readonly parts: Parts

  /** Throws an InputError for what is not a package that this version can read. Only a game's web export needs `fetchPart`. */
  constructor(
    zip: Uint8Array,
    file: string,
    fetchPart: FetchPart = () => Promise.reject(new InputError(file, NEEDS_SITE)),
  ) {
    this.file = file
    this.own = { zip, sizes: listZip(zip, file) }
    const size = this.own.sizes.get(FILES.manifest)
    if (size === undefined)
      throw new InputError(file, `this is not a Foothold package: it has no ${FILES.manifest}.`)
    const files = size > MAX_MANIFEST_BYTES ? FILES.manifest : unpackZip(zip, new Set([FILES.manifest]))
    if (typeof files === 'string')
      throw new InputError(file, `its ${FILES.manifest} is damaged, too large or behind a password.`)
    this.manifest = parseManifest(files[FILES.manifest], file)
    this.levels = levelsOf(this.manifest)
    this.parts = new Parts(this.manifest.parts ?? [], fetchPart)
  }

  /** Whether the manifest lists it. */
  has(path: string): boolean {
    return Object.hasOwn(this.manifest.files, path)
  }

  async read(path: string): Promise<Bytes> {
    return (await this.readAll([path]))[0]
  }

  /** The source files, by their paths in the project. */
  async readProject(): Promise<Map<string, Bytes>> {
    const paths = Object.keys(this.manifest.files).filter((path) => path.startsWith(FOLDERS.project))
    const files = await this.readAll(paths)
    return new Map(paths.map((path, at) => [path.slice(FOLDERS.project.length), files[at]]))
  }

  /** By the paths that the level gives them. */
  async readMedia(kind: 'sounds' | 'pictures', level = 0): Promise<Map<string, Bytes>> {
    const named = Object.entries(this.levels[level][kind])
    const files = await this.readAll(named.map(([, file]) => file))
    return new Map(named.map(([path], at) => [path, files[at]]))
  }

  /** As a GLB that stands alone. */
  async readModel(level = 0): Promise<Bytes> {
    const { folder, buffers } = this.levels[level]
    if (!folder) return this.read(FILES.model)
    const files = await this.readAll(buffers)
    return this.decode(folder + FILES.sharedModel, (gltf) => joinModel(gltf, files))
  }

  async readBaked(level = 0): Promise<BakedLevel> {
    const { folder } = this.levels[level]
    const geometry = await this.decode(folder + FILES.collision, decodeCollision)
    const logic = await this.decode(folder + FILES.logic, (bytes) =>
      decodeLogic(bytes, geometry.meshes.length),
    )
    return { ...geometry, logic }
  }

  async readAllBaked(): Promise<BakedLevel[]> {
    const levels: BakedLevel[] = []
    for (const level of this.levels.keys()) levels.push(await this.readBaked(level))
    return levels
  }

  /** Fetches what a site keeps of the level in other files. Reading does so too, but tells no progress. */
  async fetchLevel(level: number, onProgress?: (fraction: number) => void): Promise<void> {
    await this.parts.open(filesOfLevel(this.levels[level]), onProgress)
  }

  /** A level with no way to win has none. */
  async readWalkthrough(): Promise<Replay | undefined> {
    if (!this.has(FILES.walkthrough)) return undefined
    return parseReplay(await this.read(FILES.walkthrough), `${this.file}: ${FILES.walkthrough}`)
  }

  async findFaults(): Promise<FileFault[]> {
    const listed = Object.keys(this.manifest.files)
    const held = [this.own, ...(await this.parts.open(listed))].flatMap(({ sizes }) => [...sizes.keys()])
    const paths = new Set([...this.levels.flatMap(filesOfLevel), FILES.report, ...listed, ...held])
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
    const volumes = [this.own, ...(await this.parts.open(paths))]
    const unpacked: Record<string, Bytes> = {}
    for (const { zip, sizes } of volumes) {
      const wanted = paths.filter((path) => this.has(path) && sizes.get(path) === listed[path].bytes)
      const files = unpackZip(zip, new Set(wanted))
      if (typeof files === 'string') return { files: [], faults: [{ path: files, fault: 'changed' }] }
      Object.assign(unpacked, files)
    }
    const faults: FileFault[] = []
    for (const path of paths) {
      if (!volumes.some(({ sizes }) => sizes.has(path))) faults.push({ path, fault: 'missing' })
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
