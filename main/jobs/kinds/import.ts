import { z } from 'zod'
import { importOptionsSchema, type AssetInfo } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { isInside, toProjectPath } from '../../files/containment.ts'
import { pathBelow } from '../../project/project-files.ts'
import { restoreMesh } from '../../project/removed-meshes.ts'
import { IMPORT_JOB, importProgress } from '../import-job.ts'
import { defineJob } from '../job.ts'

/** A mesh that fails to import still has companions to watch: the missing one may turn up. */
type Imported = ({ info: AssetInfo } | { fault: string }) & { companions: string[] }

/** Imports a mesh that is in a project, and watches it from then on. One that was removed is wanted again, and is put back. */
export const job = defineJob({
  ...IMPORT_JOB,
  name: 'import',
  input: z.object({ projectId: z.string(), source: z.string(), options: importOptionsSchema }),
  async prepare({ projectId, source, options }, access) {
    const { folder: root, watch } = access.levelOf(projectId)
    await restoreMesh(root, source)
    await watch.watch(source)
    return { file: pathBelow(root, source), source, root, options }
  },
  async run({ file, source, root, options }, context): Promise<Imported> {
    const { importAsset } = await import('../../import/import-asset.ts')
    const { companionsOf } = await import('../../import/companions-of.ts')
    const outcome = await importAsset(file, options, { root, progress: importProgress(file, context) }).then(
      (info) => ({ info }),
      (error) => {
        if (!(error instanceof InputError)) throw error
        return {
          fault:
            error.file === file ? new InputError(source, error.reason, error.place).message : error.message,
        }
      },
    )
    const companions = (await companionsOf(file, root, options)).filter((path) => isInside(root, path))
    return { ...outcome, companions: companions.map((path) => toProjectPath(root, path)) }
  },
  finish: ({ companions }, { projectId, source }, access) =>
    access.levelOf(projectId).watch.watch(source, companions),
})

export type ImportJob = typeof job
