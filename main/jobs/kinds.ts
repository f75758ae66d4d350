import type { AnyJobKind } from './job.ts'

export const JOB_KINDS = Object.values(
  import.meta.glob<AnyJobKind>(['./kinds/*.ts', '!**/*.test.ts'], { eager: true, import: 'job' }),
)
