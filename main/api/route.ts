import type { z } from 'zod'
import type { JobRunner } from '../jobs/job-runner.ts'
import type { Grants } from './grants.ts'
import type { PageLink } from './page-link.ts'
import type { Workspace } from './workspace.ts'

export type HostName = 'electron' | 'browser'

export interface RouteContext {
  host: HostName
  grants: Grants
  runner: JobRunner
  page: PageLink
  workspace: Workspace
  /** The file that the host was started with, the first time that it is asked for. */
  takeStartFile: () => string | undefined
  /** The user has opened or saved this level. */
  onLevelUsed: (path: string) => void
}

export interface Route<Input, Output> {
  input: z.ZodType<Input>
  answer(input: Input, context: RouteContext): Output | Promise<Output>
}

/** One thing that the page can ask for. Input and output are JSON. */
export function route<Input, Output>(
  input: z.ZodType<Input>,
  answer: (input: Input, context: RouteContext) => Output | Promise<Output>,
): Route<Input, Output> {
  return { input, answer }
}
