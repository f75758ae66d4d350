import type { AnyJobKind } from './job.ts'
import { serveJobs } from './serve-jobs.ts'

const KINDS = import.meta.glob<AnyJobKind>(['./kinds/*.ts', '!**/*.test.ts'], { import: 'job' })

// Only the kind that is asked for is loaded, so that it starts sooner.
serveJobs((name) => KINDS[`./kinds/${name}.ts`]())
