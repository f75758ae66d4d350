import { JOB_KINDS } from './kinds.ts'
import { serveJobs } from './serve-jobs.ts'

serveJobs(JOB_KINDS)
