import pLimit from 'p-limit'
import { messageOf } from '../../core/level/input-error.ts'
import { FileWatcher } from './file-watcher.ts'
import { linksOf, needsCopying, rememberOriginal, type CopiedFile } from './originals.ts'
import { pathBelow } from './project-files.ts'

export interface WatchServices {
  copyIn: (file: string, folder: string, replace: string) => Promise<CopiedFile>
  onFilesChanged: (paths: string[]) => void
  onWarning: (message: string) => void
}

/** For all watches together, since the levels of a game follow the same originals. */
const inTurn = pLimit(1)

/** Watches a project's meshes, images and sounds, and copies in again those whose originals change. */
export class ProjectWatch {
  private readonly folder: string
  private readonly services: WatchServices
  private readonly files: FileWatcher
  private readonly originals: FileWatcher
  /** The files of each path, for a watch that takes over from this one. */
  readonly watched = new Map<string, string[]>()

  constructor(folder: string, services: WatchServices) {
    this.folder = folder
    this.services = services
    this.files = new FileWatcher(services.onFilesChanged)
    this.originals = new FileWatcher((paths) => void this.refresh((path) => paths.includes(path)))
    // They may have been exported again while the editor was closed.
    void this.refresh(() => true)
  }

  /** `companions` are project paths, and a change to one is reported as a change to `path`. */
  async watch(path: string, companions: string[] = [], readAt?: number): Promise<void> {
    const paths = [...new Set([path, ...companions, ...(this.watched.get(path) ?? [])])]
    await this.files.watch(
      path,
      paths.map((each) => pathBelow(this.folder, each)),
      readAt,
    )
    this.watched.set(path, paths)
  }

  async follow(copied: CopiedFile): Promise<void> {
    await rememberOriginal(this.folder, copied)
    await this.originals.watch(copied.path, copied.originals)
  }

  close(): void {
    this.files.close()
    this.originals.close()
  }

  private refresh(isWanted: (path: string) => boolean): Promise<void> {
    return inTurn(async () => {
      for (const link of (await linksOf(this.folder)).filter(({ path }) => isWanted(path))) {
        await this.originals.watch(link.path, link.originals)
        try {
          // Copying imports it first, so a half-written original never reaches the project.
          if (await needsCopying(link))
            await this.follow(await this.services.copyIn(link.originals[0], this.folder, link.path))
        } catch (error) {
          this.services.onWarning(`${link.path} was not updated. ${messageOf(error)}`)
        }
      }
    })
  }
}
