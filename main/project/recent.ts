import { z } from 'zod'
import { isFile, stemOf } from './project-files.ts'
import { userStore } from './user-store.ts'

const MAX_RECENT = 12

const lastSchema = z.union([
  z.object({ path: z.string() }),
  z.object({ sample: z.string() }),
  z.literal('nothing'),
])
export type LastOpened = z.infer<typeof lastSchema>

const store = userStore(
  'recent',
  z.object({
    levels: z.array(z.object({ path: z.string(), time: z.number() })),
    last: lastSchema.optional(),
  }),
  { levels: [] },
)

export interface RecentLevel {
  name: string
  path: string
  time: number
}

/** Newest first. One that is missing is left out but not forgotten, as its disk may only be unplugged. */
export async function listRecent(): Promise<RecentLevel[]> {
  const { levels } = await store.read()
  const present = await Promise.all(levels.map(({ path }) => isFile(path)))
  return levels.filter((_, at) => present[at]).map((level) => ({ ...level, name: stemOf(level.path) }))
}

/** Undefined before the first ever start. */
export async function lastOpened(): Promise<LastOpened | undefined> {
  return (await store.read()).last
}

/** Failing to note it is no reason not to open or save a level. */
export async function noteOpened(last: LastOpened): Promise<void> {
  const added = typeof last === 'object' && 'path' in last ? [{ path: last.path, time: Date.now() }] : []
  await store
    .update(({ levels }) => ({
      levels: [...added, ...levels.filter(({ path }) => path !== added[0]?.path)].slice(0, MAX_RECENT),
      last,
    }))
    .catch(() => undefined)
}

export function clearRecent(): Promise<void> {
  return store.update((recent) => ({ ...recent, levels: [] }))
}
