import type { Part } from './manifest.ts'
import { listZip } from './read-zip.ts'

/** Fetches a file that lies beside a site's package, telling how many bytes have come. */
export type FetchPart = (file: string, onBytes: (bytes: number) => void) => Promise<Uint8Array>

/** A zip that has been listed. */
export interface Volume {
  zip: Uint8Array
  sizes: Map<string, number>
}

/** The other zips over which a site spreads a game, so that a level is fetched only when it is needed. */
export class Parts {
  private readonly fetchPart: FetchPart
  private readonly holders: Map<string, Part>
  private readonly volumes = new Map<Part, Promise<Volume>>()
  private readonly arrived = new Map<Part, number>()
  private readonly watchers = new Set<() => void>()

  constructor(parts: Part[], fetchPart: FetchPart) {
    this.fetchPart = fetchPart
    this.holders = new Map(parts.flatMap((part) => part.holds.map((path) => [path, part])))
  }

  /** Those that hold any of these files. Each is fetched once, or again if that failed. */
  async open(paths: string[], onProgress?: (fraction: number) => void): Promise<Volume[]> {
    const parts = [...new Set(paths.flatMap((path) => this.holders.get(path) ?? []))]
    const sum = (bytesOf: (part: Part) => number): number =>
      parts.reduce((all, part) => all + bytesOf(part), 0)
    const total = sum(({ bytes }) => bytes)
    const tell = (): void => onProgress?.(Math.min(1, sum((part) => this.arrived.get(part) ?? 0) / total))
    if (total > 0) this.watchers.add(tell)
    try {
      return await Promise.all(parts.map((part) => this.volumeOf(part)))
    } finally {
      this.watchers.delete(tell)
    }
  }

  private volumeOf(part: Part): Promise<Volume> {
    const volume = this.volumes.get(part) ?? this.fetchVolume(part)
    this.volumes.set(part, volume)
    volume.catch(() => this.volumes.delete(part))
    return volume
  }

  private async fetchVolume(part: Part): Promise<Volume> {
    const zip = await this.fetchPart(part.file, (bytes) => {
      this.arrived.set(part, bytes)
      for (const tell of this.watchers) tell()
    })
    return { zip, sizes: listZip(zip, part.file) }
  }
}
