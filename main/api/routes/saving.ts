import { z } from 'zod'
import { listBackups } from '../../project/backups.ts'
import { documentSchema } from '../../project/journal.ts'
import { loadLevel } from '../../project/load-level.ts'
import { noteOpened } from '../../project/recent.ts'
import { route } from '../route.ts'
import type { Patch } from '../../../core/level/patch.ts'

const ofProject = z.object({ projectId: z.string() })

/** JSON has written "no value" as null. */
function withGaps({ objects, fields, scripts }: Patch): Patch {
  const mend = (changes: Patch['fields']): Patch['fields'] =>
    changes.map(([key, before, after]) => [key, before, after ?? undefined])
  return { objects, fields: mend(fields), scripts: mend(scripts) }
}

export const saveRoutes = {
  'level.save': route(
    ofProject.extend({
      document: documentSchema,
      overwrite: z.boolean().optional(),
      dropComments: z.boolean().optional(),
    }),
    async ({ projectId, document, ...consent }, { workspace }) => {
      const level = workspace.levelOf(projectId)
      const outcome = await level.save(document, consent)
      if (outcome.status === 'saved') workspace.gameWith(level)?.shareScriptsOf(level, document)
      return outcome
    },
  ),

  'level.saveAs': route(
    ofProject.extend({ document: documentSchema, path: z.string() }),
    async (input, { workspace, onLevelUsed }) => {
      const level = workspace.levelOf(input.projectId)
      const path = workspace.writable(input.path)
      const outcome = await level.saveAs(path, input.document)
      await noteOpened({ path })
      onLevelUsed(path)
      return { ...outcome, project: level.info }
    },
  ),

  'level.reload': route(ofProject, ({ projectId }, { workspace }) => workspace.levelOf(projectId).load()),

  /** With neither a document nor a patch, there is no unsaved work. */
  'level.journal': route(
    ofProject.extend({ document: documentSchema.optional(), patch: z.custom<Patch>().optional() }),
    async ({ projectId, document, patch }, { workspace }) => {
      // It was on its way as the level closed, and the designer has already said what becomes of the work.
      if (!workspace.isOpen(projectId)) return
      await workspace.levelOf(projectId).record({ document, patch: patch && withGaps(patch) })
    },
  ),

  'backups.list': route(ofProject, async ({ projectId }, { workspace }) => {
    const { path } = workspace.levelOf(projectId)
    const backups = path ? await listBackups(path) : []
    for (const backup of backups) workspace.allowReading(backup.path)
    return backups
  }),
  'backups.read': route(
    z.object({ path: z.string() }),
    async ({ path }, { workspace }) => (await loadLevel(workspace.readable(path))).document,
  ),
}
