import { z } from 'zod'
import { defineJob } from '../job.ts'

/** For the command line. */
export const job = defineJob({
  name: 'verify',
  input: z.never(),
  prepare: (input): { file: string } => input,
  describe: ({ file }) => `${file}: verifying it`,
  async run({ file }, { progress }) {
    const { verifyPackage } = await import('../../export/verify-package.ts')
    return verifyPackage(file, { onProgress: progress })
  },
})
