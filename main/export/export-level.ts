import type { LevelDocument } from '../../core/level/patch.ts'
import { lightingSchema } from '../../core/level/schema/lighting.ts'
import { encodeCollision } from '../../core/package/collision-file.ts'
import { FILES } from '../../core/package/manifest.ts'
import { jsonBytes } from '../../core/package/write-package.ts'
import { checkProject } from '../check/check-project.ts'
import { documentFiles, readSources } from './project-content.ts'
import {
  runExport,
  type ExportChoices,
  type ExportResult,
  type ExportWatcher,
  type Subject,
} from './run-export.ts'

export interface ExportTask extends ExportChoices {
  folder: string
  document: LevelDocument
}

export function exportLevel(task: ExportTask, watcher: ExportWatcher = {}): Promise<ExportResult> {
  const { folder, document, to, budget, threads } = task
  const { onProgress } = watcher
  const subject: Subject = {
    noun: 'level',
    levels: [{ folder, document, title: FILES.model, glbFile: to }],
    check: async ([project]) =>
      (await checkProject(folder, document, { project, budget, threads, onProgress })).report,
    async pack([{ made, model, sources }], holds) {
      const { name, player } = made.baked.logic
      const lighting = lightingSchema.parse(document.level.lighting ?? {})
      const files = new Map([
        [FILES.model, model.glb],
        [FILES.collision, encodeCollision(made.baked)],
        [FILES.logic, jsonBytes(made.baked.logic)],
        ...(holds.media ? await readSources(folder, 'sounds', sources.sounds) : []),
        ...(holds.media ? await readSources(folder, 'pictures', sources.pictures) : []),
        ...(holds.project
          ? [...(await readSources(folder, 'project', sources.project)), ...documentFiles(document)]
          : []),
      ])
      return { files, views: model.sizes, description: { name, id: document.level.gameId, player, lighting } }
    },
  }
  return runExport(subject, task, watcher)
}
