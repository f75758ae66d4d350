import { z } from 'zod'
import { cacheFolder } from '../../files/cache-folder.ts'
import { isInside } from '../../files/containment.ts'
import { copyMedia, isMedia } from '../../project/copy-media.ts'
import type { CopiedFile } from '../../project/originals.ts'
import { IMPORT_JOB, importProgress } from '../import-job.ts'
import { defineJob, type Access } from '../job.ts'

/** Copies a mesh with all it needs, an image or a sound into a project. */
export const job = defineJob({
  ...IMPORT_JOB,
  name: 'copy-in',
  input: z.object({ projectId: z.string(), path: z.string(), replace: z.string().optional() }),
  prepare: ({ projectId, path, replace }, access) => ({
    file: access.readable(path),
    folder: access.folderOf(projectId),
    replace,
  }),
  async run({ file, folder, replace }, context): Promise<CopiedFile> {
    if (isMedia(file)) return { path: await copyMedia(file, folder, replace), originals: [file] }
    const { companionsOf } = await import('../../import/companions-of.ts')
    const { copyIntoProject } = await import('../../import/copy-into-project.ts')
    const { importAsset } = await import('../../import/import-asset.ts')
    // Copying would do this anyway, but without progress.
    await importAsset(file, {}, { progress: importProgress(file, context) })
    return {
      path: await copyIntoProject(file, folder, { replace }),
      originals: [file, ...(await companionsOf(file))],
    }
  },
  finish: (copied, { projectId }, access) => followOriginal(copied, projectId, access),
})

/** Nobody will export again to what was unpacked into the cache. The page keeps what it uploaded up to date. */
export async function followOriginal(copied: CopiedFile, projectId: string, access: Access): Promise<void> {
  const { folder, watch } = access.levelOf(projectId)
  if (![folder, cacheFolder('imports')].some((ours) => isInside(ours, copied.originals[0])))
    await watch.follow(copied)
}

export type CopyInJob = typeof job
