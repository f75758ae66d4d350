import { InputError, messageOf, type TextPlace } from '../../core/level/input-error.ts'
import type { Progress } from './job.ts'

export type ToChild = { type: 'run'; kind: string; task: unknown } | { type: 'cancel' }

export type FromChild =
  | { type: 'progress'; progress: Progress }
  | { type: 'partial'; partial: unknown }
  | { type: 'done'; result: unknown }
  | { type: 'failed'; failure: Failure }

type Failure = { file: string; reason: string; place?: TextPlace } | { message: string; stack?: string }

export function toFailure(error: unknown): Failure {
  if (error instanceof InputError) return { file: error.file, reason: error.reason, place: error.place }
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined }
}

export function fromFailure(failure: Failure): Error {
  if ('file' in failure) return new InputError(failure.file, failure.reason, failure.place)
  return Object.assign(new Error(failure.message), { stack: failure.stack })
}
