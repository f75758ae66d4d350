import { z } from 'zod'
import { messageOf } from '../../../core/level/input-error.ts'
import { JOB_KINDS } from '../../jobs/kinds.ts'
import type { JobNews } from '../events.ts'
import { route } from '../route.ts'

export const jobRoutes = {
  /** The page chooses the id, so that it is listening before there is any news. */
  'job.start': route(
    z.object({ id: z.string(), kind: z.string(), input: z.unknown() }),
    ({ id, kind: name, input }, { page, runner, workspace }) => {
      const kind = JOB_KINDS.find((candidate) => candidate.name === name)
      if (!kind?.input) throw new Error(`There is no job called "${name}".`)
      const parsed = kind.input.parse(input)
      const controller = new AbortController()
      const tell = (news: JobNews): void => page.emit('job', { id, news })
      const run = async (): Promise<unknown> => {
        const result = await runner.run(kind, await kind.prepare(parsed, workspace), {
          onProgress: (progress) => tell({ type: 'progress', progress }),
          onPartial: (partial) => tell({ type: 'partial', partial }),
          signal: controller.signal,
        })
        await kind.finish?.(result, parsed, workspace)
        return result
      }
      page.jobs.set(id, controller)
      void run()
        .then((result) => tell({ type: 'done', result }))
        .catch((error) => tell({ type: 'failed', message: messageOf(error) }))
        .finally(() => page.jobs.delete(id))
    },
  ),
  'job.cancel': route(z.object({ id: z.string() }), ({ id }, { page }) => page.jobs.get(id)?.abort()),
}
