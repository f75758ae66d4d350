import { dirname } from 'node:path'
import type { ImportOptions } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { checkHasContent } from '../faults.ts'
import { readImage } from '../images/read-image.ts'
import { checkBytes, LIMITS } from '../limits.ts'
import type { Image } from '../scene.ts'
import { readFingerprinted, type Fingerprint } from './fingerprint.ts'
import { Locator, type CompanionKind, type Reference } from './locate.ts'

export interface Companion {
  path: string
  bytes: Buffer
}

/** A search for a companion, and what it found. */
export interface Lookup extends Reference {
  found?: string
  /** The designer located it, so it is searched for from the project's folder. */
  byHand?: boolean
}

/** All that an import depended on, and had to say. */
export interface Trail {
  files: Fingerprint[]
  lookups: Lookup[]
  warnings: Set<string>
  missingTextures: Set<string>
}

export interface Surroundings {
  trail: Trail
  options: ImportOptions
  /** The project's folder. */
  root?: string
  /** Where an archive was unpacked. Its meshes see nothing else. */
  unpacked?: string
  progress(share: number): void
}

export function newTrail(): Trail {
  return { files: [], lookups: [], warnings: new Set(), missingTextures: new Set() }
}

/** A mesh file being read. It is a reader's only way to other files, and leaves a trail of those used. */
export class Source {
  readonly file: string
  readonly bytes: Buffer
  private readonly around: Surroundings
  private readonly locator: Locator
  private readonly images = new Map<string, Image | undefined>()
  private companionBytes = 0

  constructor(file: string, bytes: Buffer, around: Surroundings) {
    checkHasContent(file, bytes)
    this.file = file
    this.bytes = bytes
    this.around = around
    this.locator = new Locator(around.unpacked ?? around.root)
  }

  progress(share: number): void {
    this.around.progress(share)
  }

  warn(message: string): void {
    this.around.trail.warnings.add(message)
  }

  async companion(kind: CompanionKind, name: string): Promise<Companion | undefined> {
    const path = await this.find({ kind, name, folder: dirname(this.file) })
    return path ? { path, bytes: await this.read(path, LIMITS.companionBytes) } : undefined
  }

  /** A texture by name. One that is missing or unusable is a warning, and can be located by hand. */
  async image(
    name: string,
    { folder = dirname(this.file), quietly = false, inNamedFolder = false } = {},
  ): Promise<Image | undefined> {
    const { options, root, trail } = this.around
    const chosen = Object.entries(options.textures ?? {}).find(([key]) => key === name)?.[1]
    const path =
      (chosen &&
        (await this.find({
          kind: 'image',
          name: chosen,
          folder: root ?? dirname(this.file),
          byHand: true,
        }))) ||
      (await this.find({ kind: 'image', name, folder, inNamedFolder }))
    if (!path && !quietly)
      this.warn(`The texture "${name}" is missing. Locate it, or put it beside the mesh.`)
    if (path && !this.images.has(path)) this.images.set(path, await this.readTexture(name, path))
    const image = path ? this.images.get(path) : undefined
    if (!image) trail.missingTextures.add(name)
    return image
  }

  /** A texture whose bytes are at hand. */
  embeddedImage(name: string, bytes: Buffer): Image | undefined {
    const image = readImage(bytes)
    if ('bytes' in image) return image
    this.warn(`The texture "${name}" ${image.fault}.`)
    return undefined
  }

  private async readTexture(name: string, path: string): Promise<Image | undefined> {
    try {
      return this.embeddedImage(name, await this.read(path, LIMITS.textureBytes))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      this.warn(`The texture "${name}" ${error.reason}`)
      return undefined
    }
  }

  private async find(lookup: Lookup): Promise<string | undefined> {
    const { root, unpacked, trail } = this.around
    const found = await (lookup.byHand ? new Locator(root) : this.locator).locate(lookup)
    // What an archive holds cannot change unless the archive does.
    if (!unpacked || lookup.byHand) trail.lookups.push({ ...lookup, found })
    return found
  }

  private async read(path: string, limit: number): Promise<Buffer> {
    const { files, lookups } = this.around.trail
    const { bytes, fingerprint } = await readFingerprinted(path, limit)
    checkBytes(path, (this.companionBytes += bytes.length), LIMITS.companionBytes, 'brings the companions to')
    if (lookups.some(({ found }) => found === path)) files.push(fingerprint)
    return bytes
  }
}
