import { z } from 'zod'
import { COLLISION_MODES } from '../../../core/level/asset.ts'
import { IMPORT_JOB } from '../import-job.ts'
import { defineJob } from '../job.ts'

export const colliderRequest = z.object({
  key: z.string(),
  node: z.string().optional(),
  mode: z.enum(COLLISION_MODES),
})

export const job = defineJob({
  ...IMPORT_JOB,
  name: 'collider',
  input: colliderRequest,
  prepare: (request) => request,
  describe: ({ mode }) => `Making a ${mode} collider`,
  async run({ key, node, mode }) {
    const { readCollider } = await import('../../import/read-collider.ts')
    return readCollider(key, { node, mode })
  },
})
