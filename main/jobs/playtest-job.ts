import { z } from 'zod'
import type { Access } from './job.ts'

/** What the jobs that read playtests share. They take turns in one process, which keeps what it has read. */
export const PLAYTEST_JOB = { queue: 'playtests', patience: 60 }

/** The level as it is in the editor, saved or not. */
export const openLevelSchema = z.object({
  projectId: z.string(),
  name: z.string().optional(),
  objects: z.array(z.object({ id: z.string() })),
})

export type LevelToKnow = Omit<z.infer<typeof openLevelSchema>, 'projectId'> & {
  folder: string
  file?: string
}

export function levelToKnow(
  { projectId, name, objects }: z.infer<typeof openLevelSchema>,
  access: Access,
): LevelToKnow {
  const { folder, path: file } = access.levelOf(projectId)
  return { folder, file, name, objects }
}
