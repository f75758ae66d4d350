import { dirname, join, posix } from 'node:path'
import { formatGame } from '../../core/level/game/game-file.ts'
import { documentsInGame } from '../../core/level/game/in-game.ts'
import type { GameFile } from '../../core/level/game/schema.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { UNTITLED } from '../../core/level/schema/level.ts'
import { lightingSchema } from '../../core/level/schema/lighting.ts'
import { encodeCollision } from '../../core/package/collision-file.ts'
import { FILES, GAME_FOLDERS, type LevelEntry } from '../../core/package/manifest.ts'
import { jsonBytes } from '../../core/package/write-package.ts'
import { checkGame } from '../check/check-game.ts'
import { hashOf, pathBelow, stemOf } from '../project/project-files.ts'
import { shareModels } from './model/share-models.ts'
import { besideLevel, documentFiles, readSources, type Files } from './project-content.ts'
import {
  runExport,
  type BuiltLevel,
  type Contents,
  type ExportChoices,
  type ExportResult,
  type ExportWatcher,
  type Subject,
} from './run-export.ts'

export interface GameExportTask extends ExportChoices {
  /** The game file's. */
  folder: string
  game: GameFile
  /** Its levels as their own files have them, in its order. */
  documents: LevelDocument[]
}

/** One package or site for all of a game's levels, if the check of the whole game passes. */
export function exportGame(task: GameExportTask, watcher: ExportWatcher = {}): Promise<ExportResult> {
  const { game, to, budget, threads } = task
  const { onProgress } = watcher
  const levels = documentsInGame(game, task.documents).map((document, at) => {
    const path = game.levels[at]
    const file = pathBelow(task.folder, path)
    const glbFile = join(to, posix.dirname(path), `${stemOf(path)}.glb`)
    return { path, file, folder: dirname(file), document, title: `the model of ${path}`, glbFile }
  })
  const subject: Subject = {
    noun: 'game',
    levels,
    check: async (projects) =>
      (await checkGame({ game, levels }, { projects, budget, threads, onProgress })).report,
    pack: (built, holds) => packGame(task, built, holds),
  }
  return runExport(subject, task, watcher)
}

async function packGame(
  { folder, game, documents }: GameExportTask,
  built: BuiltLevel[],
  holds: { media: boolean; project: boolean },
): Promise<Contents> {
  const shared = shareModels(built.map(({ model }) => model))
  const files: Files = new Map(shared.buffers)
  const filesByHash = new Map<string, string>()

  /** Levels in different folders may each have a copy of a sound, and the first stands for all. */
  async function addMedia(kind: 'sounds' | 'pictures', at: number): Promise<Record<string, string>> {
    const named: [string, string][] = []
    for (const path of holds.media ? built[at].sources[kind] : []) {
      const [[file, bytes]] = await readSources(folder, kind, [besideLevel(game.levels[at], path)])
      const hash = hashOf(bytes)
      const first = filesByHash.get(hash) ?? file
      filesByHash.set(hash, first)
      files.set(first, bytes)
      named.push([path, first])
    }
    return Object.fromEntries(named)
  }

  const levels: LevelEntry[] = []
  for (const [at, { made }] of built.entries()) {
    const { logic } = made.baked
    const { gltf, buffers } = shared.models[at]
    const own = `${GAME_FOLDERS.levels}${at + 1}/`
    files.set(own + FILES.sharedModel, gltf)
    files.set(own + FILES.collision, encodeCollision(made.baked))
    files.set(own + FILES.logic, jsonBytes(logic))
    levels.push({
      path: game.levels[at],
      name: logic.name,
      player: logic.player,
      lighting: lightingSchema.parse(documents[at].level.lighting ?? {}),
      folder: own,
      buffers,
      sounds: await addMedia('sounds', at),
      pictures: await addMedia('pictures', at),
    })
  }

  if (holds.project) {
    const sources = game.levels.flatMap((level, at) =>
      built[at].sources.project.map((path) => besideLevel(level, path)),
    )
    const project: [string, Uint8Array][] = [
      ...(await readSources(folder, 'project', new Set(sources))),
      ...documents.flatMap((document, at) => [...documentFiles(document, game.levels[at])]),
      [FILES.level, Buffer.from(formatGame(game))],
    ]
    for (const [file, bytes] of project) files.set(file, bytes)
  }
  const [{ player, lighting }] = levels
  const description = { name: game.name || UNTITLED, id: game.id, player, lighting, levels }
  return { files, views: shared.sizes, description }
}
