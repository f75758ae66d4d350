import { basename } from 'node:path'
import type { JobContext } from './job.ts'

/** What the kinds that read meshes share. They take turns in one process, which has the readers loaded. */
export const IMPORT_JOB = {
  queue: 'import',
  patience: 180,
  describe: ({ file }: { file: string }): string => `${file}: reading it`,
}

export function importProgress(
  file: string,
  { progress, signal }: JobContext,
): (fraction: number, stage: string) => void {
  return (fraction, stage) => {
    signal.throwIfAborted()
    if (fraction < 1) progress({ stage: `${basename(file)}: ${stage}`, fraction })
  }
}
