import type { z } from 'zod'
import type { OpenGame } from '../project/open-game.ts'
import type { OpenLevel } from '../project/open-level.ts'

export interface Progress {
  /** What is being done, such as "Reading hall.obj". */
  stage: string
  /** From 0 to 1, where it is known. */
  fraction?: number
}

/** Turns what the page names into paths. Each throws unless the user opened or picked it. */
export interface Access {
  levelOf: (projectId: string) => OpenLevel
  gameOf: (gameId: string) => OpenGame
  folderOf: (projectId: string) => string
  readable: (path: string) => string
  writable: (path: string) => string
  /** For a file that a job made of one that was picked, such as a mesh from a zip. */
  allowReading: (path: string) => void
}

export interface JobContext<Partial = never> {
  progress: (progress: Progress) => void
  /** Hands over an early part of the result. */
  partial: (partial: Partial) => void
  /** A job that has not ended soon after this is aborted has its process ended. */
  signal: AbortSignal
}

/**
 * A kind of heavy work. Each file in `kinds/` exports the one of its name as `job`. The back end loads them
 * all, so `run` imports its heavy code when called. Results may hold typed arrays, and are otherwise JSON.
 */
export interface JobKind<Name extends string, Input, Task, Result, Partial> {
  name: Name
  /** What the page sends. Without it, only the command line can start the job. */
  input?: z.ZodType<Input>
  /** Runs in the back end. The command line skips it, and makes the task itself. */
  prepare(input: Input, access: Access): Task | Promise<Task>
  /** Runs in a child process. */
  run(task: Task, context: JobContext<Partial>): Promise<Result>
  /** Runs in the back end, before the page has the result. */
  finish?(result: Result, input: Input, access: Access): unknown
  /** Begins the message if the process hangs or dies, such as "hall.obj: the import". */
  describe(task: NoInfer<Task>): string
  /** Jobs with the same queue take turns in one process. Without one, a job starts at once. */
  queue?: string
  /** Seconds without progress after which it counts as hung. */
  patience?: number
  /** What stands for the result if it hangs or runs out of memory. Without one, that is an error. */
  atLimit?(message: string, partials: NoInfer<Partial>[]): NoInfer<Result> | undefined
  /** Seconds for which its idle process is kept, where that holds something worth keeping. */
  keptFor?: number
}

export type AnyJobKind = JobKind<string, unknown, unknown, unknown, unknown>

export interface JobOptions<Partial> {
  onProgress?: (progress: Progress) => void
  onPartial?: (partial: Partial) => void
  signal?: AbortSignal
}

/** To give partial results a type, write it on `run`'s context: `context: JobContext<Finding>`. */
export function defineJob<const Name extends string, Input, Task, Result, Partial = never>(
  kind: JobKind<Name, Input, Task, Result, Partial>,
): JobKind<Name, Input, Task, Result, Partial> {
  return kind
}

/** What the page needs to know of a kind. */
export type JobTypes<Kind> =
  Kind extends JobKind<infer Name, infer Input, infer Task, infer Result, infer Partial>
    ? { name: Name; input: Input; task: Task; result: Result; partial: Partial }
    : never
