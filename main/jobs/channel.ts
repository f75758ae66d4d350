import type { Endpoint } from 'comlink'
import { InputError, messageOf, type TextPlace } from '../../core/level/input-error.ts'

/** What a job's process offers its parent. The parent offers the `progress` and `partial` of a `JobContext`. */
export interface JobServer {
  run: (kind: string, task: unknown) => Promise<{ result: unknown } | { failure: Failure }>
  cancel: () => void
}

/** comlink would make a plain error of an InputError. */
type Failure = { file: string; reason: string; place?: TextPlace } | { message: string; stack?: string }

export function toFailure(error: unknown): Failure {
  if (error instanceof InputError) return { file: error.file, reason: error.reason, place: error.place }
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined }
}

export function fromFailure(failure: Failure): Error {
  if ('file' in failure) return new InputError(failure.file, failure.reason, failure.place)
  return Object.assign(new Error(failure.message), { stack: failure.stack })
}

/** A child process, or in the child its own `process`. */
interface Peer {
  connected: boolean
  send?: (message: object) => unknown
  on: (event: 'message', listener: (data: unknown) => void) => unknown
}

/** The channel between two processes, for comlink. It cannot carry a port, so no callback can be an argument. */
export function channelTo(peer: Peer): Endpoint {
  return {
    postMessage: (message: object) => peer.connected && peer.send?.(message),
    addEventListener: (_, listener) =>
      peer.on('message', (data) => (listener as (event: object) => void)({ data })),
    // The channel ends with its process.
    removeEventListener: () => undefined,
  }
}

/** The same between two threads. */
export function channelToThread(
  port: Pick<Peer, 'on'> & { postMessage: (message: object) => void },
): Endpoint {
  return channelTo({ connected: true, send: port.postMessage.bind(port), on: port.on.bind(port) })
}
