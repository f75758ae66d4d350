import { z } from 'zod'
import { InputError } from '../../../core/level/input-error.ts'
import { IMPORT_JOB } from '../import-job.ts'
import { defineJob } from '../job.ts'

/** Replaces picked folders and zips by the meshes in them. One bad zip does not stop the rest. */
export const job = defineJob({
  ...IMPORT_JOB,
  name: 'find-meshes',
  input: z.object({ paths: z.array(z.string()) }),
  prepare: ({ paths }, access) => paths.map(access.readable),
  describe: (paths) => `${paths.join(', ')}: looking for meshes`,
  async run(paths, { progress }) {
    const { isArchive } = await import('../../import/formats.ts')
    const { listImportable } = await import('../../import/list-importable.ts')
    const { unpackArchive } = await import('../../import/unpack-archive.ts')
    const found = { meshes: [] as string[], faults: [] as string[] }
    for (const file of await listImportable(paths)) {
      progress({ stage: 'Looking for meshes' })
      try {
        found.meshes.push(...(isArchive(file) ? await unpackArchive(file) : [file]))
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        found.faults.push(error.message)
      }
    }
    return found
  },
  finish: ({ meshes }, _input, access) => meshes.forEach(access.allowReading),
})

export type FindMeshesJob = typeof job
