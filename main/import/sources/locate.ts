import { readdir, realpath, stat } from 'node:fs/promises'
import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path'
import { isInside } from '../../files/containment.ts'
import { extensionOf, formatOf } from '../formats.ts'

const USABLE_IMAGES = ['.png', '.jpg', '.jpeg', '.webp', '.tga', '.bmp']

/** A reference can lead only to a file of the kind that is wanted, never to any file on the disk. */
const EXTENSIONS = {
  image: [...USABLE_IMAGES, '.jfif', '.gif', '.tif', '.tiff', '.dds', '.psd', '.exr', '.ktx2', '.avif'],
  buffer: ['.bin', '.glbin', '.glbuf', '.buf', '.buffer', '.dat', '.data', '.raw', '.drc'],
  materials: ['.mtl'],
}
const TEXTURE_FOLDER = /tex|image|img|material|maps|\.fbm$/i
/** A mesh on the desktop must not set off a search of the whole disk. */
const FOLDERS_SEARCHED = 200

export type CompanionKind = keyof typeof EXTENSIONS

/** A file that another names. */
export interface Reference {
  kind: CompanionKind
  name: string
  /** That of the file which holds the name. */
  folder: string
  /** Its folder is part of what it is called, so a file of that name in another folder is another file. */
  inNamedFolder?: boolean
}

/** The names in a folder, in order, under their folded spelling. */
interface Listing {
  files: Map<string, string[]>
  folders: Map<string, string[]>
}

export function isCompanion(file: string): boolean {
  return Object.values(EXTENSIONS).some((extensions) => extensions.includes(extensionOf(file)))
}

const fold = (name: string): string => name.normalize('NFC').toLowerCase()

/** Finds files as people leave them. It remembers what folders held, so make a new one for each import. */
export class Locator {
  private readonly root: string | undefined
  private readonly listings = new Map<string, Promise<Listing>>()
  private readonly nearby = new Map<string, string[]>()

  /** With a `root`, nothing outside it is found, through a link or otherwise. */
  constructor(root?: string) {
    this.root = root
  }

  async locate(reference: Reference): Promise<string | undefined> {
    for await (const path of this.candidates(reference)) {
      if (path && (await this.allows(reference.kind, path))) return path
    }
    return undefined
  }

  private async *candidates({
    kind,
    name,
    folder,
    inNamedFolder,
  }: Reference): AsyncGenerator<string | undefined> {
    const spellings = spellingsOf(name)
    // A path that starts with two slashes is on another computer.
    const local = spellings.filter((spelling) => !spelling.startsWith('//'))
    for (const path of local)
      yield isAbsolute(path) ? resolve(path) : await this.follow(folder, path.split('/'))
    // A path from another machine often ends as it does here.
    const paths = spellings.map((spelling) => spelling.split('/').filter(Boolean))
    for (const steps of paths) {
      const starts = steps.length - (inNamedFolder ? 1 : 0)
      for (let from = 0; from < starts; from++) yield await this.follow(folder, steps.slice(from))
    }
    if (kind === 'buffer') return

    const names = paths.flatMap((steps) => steps.slice(-1))
    if (inNamedFolder) {
      // A game keeps its maps and its textures side by side.
      for (const start of [folder, dirname(folder)]) {
        const named = await this.follow(start, [...(paths.at(0) ?? []).slice(0, -1), '.'])
        if (named) yield* this.filesIn([named], names, kind)
      }
    }
    const nearby = this.nearby.get(kind + folder) ?? (await this.foldersNear(folder, kind))
    this.nearby.set(kind + folder, nearby)
    const folderNames = paths.flatMap((steps) => steps.slice(-2, -1)).map(fold)
    const alike = nearby.filter((near) => folderNames.includes(fold(basename(near))))
    yield* this.filesIn(alike, names, kind)
    if (!inNamedFolder) yield* this.filesIn(nearby, names, kind)
  }

  private async *filesIn(folders: string[], names: string[], kind: CompanionKind): AsyncGenerator<string> {
    // Textures are often converted without the mesh being told.
    const converted = names.flatMap((name) =>
      USABLE_IMAGES.map((ending) => basename(name, extname(name)) + ending),
    )
    for (const wanted of kind === 'image' ? [names, converted] : [names]) {
      const folded = wanted.map(fold)
      for (const folder of folders) {
        const { files } = await this.list(folder)
        for (const name of folded.flatMap((each) => files.get(each) ?? [])) yield join(folder, name)
      }
    }
  }

  /** Takes each step in whatever letter case it is found. */
  private async follow(start: string, steps: string[]): Promise<string | undefined> {
    let path = start
    for (const [index, step] of steps.entries()) {
      if (['', '.', '..'].includes(step)) {
        path = join(path, step)
        continue
      }
      const listing = await this.list(path)
      const names = (index === steps.length - 1 ? listing.files : listing.folders).get(fold(step)) ?? []
      const match = names.includes(step) ? step : names.at(0)
      if (!match) return undefined
      path = join(path, match)
    }
    return path
  }

  /** Nearest first. A folder with meshes of its own is another model's, and so are the files in it. */
  private async foldersNear(folder: string, kind: CompanionKind): Promise<string[]> {
    const found = new Set([folder])
    const parent = dirname(folder)
    const descend = async (from: string, depth: number, anyName: boolean): Promise<void> => {
      const names = [...(await this.list(from)).folders.values()]
        .flat()
        .filter((name) => !/^\.|^node_modules$/.test(name))
      const likely = names.filter((name) => TEXTURE_FOLDER.test(name))
      for (const name of new Set(anyName ? [...likely, ...names.slice(0, FOLDERS_SEARCHED / 4)] : likely)) {
        const path = join(from, name)
        if (found.has(path) || found.size > FOLDERS_SEARCHED) continue
        if ([...(await this.list(path)).files.keys()].some(formatOf)) continue
        found.add(path)
        if (depth > 1) await descend(path, depth - 1, likely.includes(name))
      }
    }
    await descend(folder, 3, true)
    if (kind === 'image') found.add(parent)
    await descend(parent, 3, kind === 'image')
    await descend(dirname(parent), 2, false)
    return [...found]
  }

  private list(folder: string): Promise<Listing> {
    const listing = this.listings.get(folder) ?? this.readListing(folder)
    this.listings.set(folder, listing)
    return listing
  }

  private async readListing(folder: string): Promise<Listing> {
    const allowed = !this.root || isInside(this.root, folder) || (await this.isInRoot(folder))
    const entries = allowed ? await readdir(folder, { withFileTypes: true }).catch(() => []) : []
    const listing: Listing = { files: new Map(), folders: new Map() }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const add = (names: Listing['files']): unknown =>
        names.set(fold(entry.name), [...(names.get(fold(entry.name)) ?? []), entry.name])
      // A link counts as both, until it is followed.
      if (!entry.isDirectory()) add(listing.files)
      if (!entry.isFile()) add(listing.folders)
    }
    return listing
  }

  private async allows(kind: CompanionKind, path: string): Promise<boolean> {
    const real = await realpath(path).catch(() => undefined)
    if (!real || !EXTENSIONS[kind].includes(extensionOf(real))) return false
    return (await this.isInRoot(real)) && (await stat(real)).isFile()
  }

  private async isInRoot(path: string): Promise<boolean> {
    if (!this.root) return true
    const [root, real] = await Promise.all([this.root, path].map((each) => realpath(each).catch(() => each)))
    return isInside(root, real)
  }
}

/** The name as written and with its percent signs decoded, as paths with forward slashes. */
export function spellingsOf(name: string): string[] {
  const written = name.trim().replace(/^"(.*)"$/, '$1')
  const decoded = written.replace(/(%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  )
  const paths = [written, decoded].map((spelling) =>
    spelling
      .replaceAll('\\', '/')
      .replace(/^file:\/\/(\/(?=[a-z]:))?/i, '')
      .replace(/^[a-z][a-z\d+.-]+:\/\//i, '//'),
  )
  return [...new Set(paths)].filter((path) => !path.includes('\0') && path.length < 4096)
}
