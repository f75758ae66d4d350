import type { RouteName, RouteTypes } from '../../../main/api/routes.ts'
import type { JobOptions, JobTypes } from '../../../main/jobs/job.ts'
import { onBackendEvent, request } from './connection.ts'

export type { Progress } from '../../../main/jobs/job.ts'
export { onBackendEvent }

export type Answer<Name extends RouteName> = RouteTypes[Name]['output']

type Arguments<Input> = undefined extends Input ? [input?: Input] : [input: Input]

/** Throws an Error with the back end's message. */
export async function call<Name extends RouteName>(
  route: Name,
  ...[input]: Arguments<RouteTypes[Name]['input']>
): Promise<Answer<Name>> {
  const response = await request(`call/${route}`, {}, { method: 'POST', body: JSON.stringify({ input }) })
  return ((await response.json()) as { output: Answer<Name> }).output
}

/**
 * Runs heavy work in the back end's child process: `runJob<ImportJob>('import', input)`, with the
 * type from the kind's file. Cancelling rejects at once with the signal's reason.
 */
export function runJob<Kind>(
  kind: JobTypes<Kind>['name'],
  input: JobTypes<Kind>['input'],
  { onProgress, onPartial, signal }: JobOptions<JobTypes<Kind>['partial']> = {},
): Promise<JobTypes<Kind>['result']> {
  const id = crypto.randomUUID()
  const stops: (() => void)[] = []
  return new Promise<JobTypes<Kind>['result']>((resolve, reject) => {
    signal?.throwIfAborted()
    const started = call('job.start', { id, kind, input }).catch(reject)
    const cancel = (): void => {
      reject(signal?.reason as Error)
      started.then(() => call('job.cancel', { id })).catch(() => undefined)
    }
    signal?.addEventListener('abort', cancel)
    stops.push(
      () => signal?.removeEventListener('abort', cancel),
      onBackendEvent('connection', () => reject(new Error("Foothold's back end has stopped."))),
      onBackendEvent('job', ({ id: about, news }) => {
        if (about !== id) return
        if (news.type === 'progress') onProgress?.(news.progress)
        else if (news.type === 'partial') onPartial?.(news.partial)
        else if (news.type === 'done') resolve(news.result)
        else reject(new Error(news.message))
      }),
    )
  }).finally(() => stops.forEach((stop) => stop()))
}
