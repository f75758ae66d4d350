import type { Progress } from '../jobs/job.ts'

export type JobNews =
  | { type: 'progress'; progress: Progress }
  | { type: 'partial'; partial: unknown }
  | { type: 'done'; result: unknown }
  | { type: 'failed'; message: string }

/** What the back end tells a page unasked. */
export interface BackendEvents {
  /** Project paths. A changed material file or texture is reported as its mesh. */
  'files-changed': { projectId: string; paths: string[] }
  /** The game or level file, or one of a level's scripts, is no longer as we read or wrote it. With no paths, all are again. */
  'level-changed': { projectId: string; paths: string[]; isGone?: true }
  /** The system, or a second start, asks for this file to be opened. */
  'open-requested': { path: string }
  /** Something went wrong in the background. */
  warning: { message: string }
  /** Another tab has loaded the editor, and this page is no longer served. */
  replaced: Record<string, never>
  /** The page has been built again, under `npm run dev`. */
  rebuilt: Record<string, never>
  job: { id: string; news: JobNews }
}

export type BackendEvent = {
  [Type in keyof BackendEvents]: { serial: number; type: Type; detail: BackendEvents[Type] }
}[keyof BackendEvents]

/** How a typed array travels in an event. */
export interface PackedArray {
  $typedArray: string
  base64: string
}

export function encodeEvents(events: BackendEvent[]): string {
  return JSON.stringify(events, function (this: Record<string, unknown>, key, value: unknown) {
    // A Buffer has been through its own toJSON by now.
    const original = this[key]
    if (!ArrayBuffer.isView(original)) return value
    const base64 = Buffer.from(original.buffer, original.byteOffset, original.byteLength).toString('base64')
    const $typedArray = Buffer.isBuffer(original) ? 'Uint8Array' : original.constructor.name
    return { $typedArray, base64 } satisfies PackedArray
  })
}
