import { z } from 'zod'
import { newLevel } from '../../../core/level/player-presets.ts'
import { Journal, listUnsavedWork } from '../../project/journal.ts'
import { fileOfWork } from '../../project/open-game.ts'
import { EXTENSIONS, isFile } from '../../project/project-files.ts'
import { clearRecent, lastOpened, listRecent, noteOpened } from '../../project/recent.ts'
import { listSamples } from '../../project/samples.ts'
import { wasUploaded } from '../drop-folder.ts'
import { route, type RouteContext } from '../route.ts'
import { openCopyOfGame } from './games.ts'

const byId = z.object({ id: z.string() })

async function whatToOpen({
  takeStartFile,
  grants,
}: RouteContext): Promise<{ path?: string; sample?: string }> {
  const path = takeStartFile()
  if (path) return { path }
  const last = await lastOpened()
  if (last === 'nothing') return {}
  if (last && 'path' in last) return (await isFile(last.path)) ? { path: grants.add(last.path, 'read') } : {}
  const samples = await listSamples()
  return { sample: (samples.find(({ id }) => id === last?.sample) ?? samples.at(0))?.id }
}

async function abandonedJournal(id: string): Promise<{ journal: Journal; path?: string }> {
  const work = (await listUnsavedWork()).find((each) => each.id === id)
  if (!work) throw new Error('That unsaved work has been restored or discarded in another window.')
  return { journal: new Journal(id), path: work.path }
}

/** Opening and closing. The level that was open stays so until the page closes it. */
export const levelRoutes = {
  start: route(z.void(), async (_, context) => ({ ...(await whatToOpen(context)), extensions: EXTENSIONS })),

  'level.new': route(z.object({ name: z.string() }), ({ name }, { workspace }) =>
    workspace.open({}, async (level) => {
      await level.startEmpty(name)
      return { level: newLevel(name), scripts: {} }
    }),
  ),

  'level.open': route(z.object({ path: z.string() }), async (input, { workspace, onLevelUsed }) => {
    const path = workspace.readable(input.path)
    if (wasUploaded(path))
      return workspace.open({}, (level) => level.startAsCopyOf(path, { wholeFolder: false }))
    const opened = await workspace.open({ path }, (level) => level.load())
    await noteOpened({ path })
    onLevelUsed(path)
    return opened
  }),

  'level.close': route(
    z.object({ projectId: z.string(), isLast: z.boolean().optional() }),
    async ({ projectId, isLast }, { workspace }) => {
      await workspace.close(projectId, { discard: true })
      if (isLast) await noteOpened('nothing')
    },
  ),

  'recent.list': route(z.void(), async (_, { workspace }) => {
    const levels = await listRecent()
    for (const { path } of levels) workspace.allowReading(path)
    return levels
  }),
  'recent.clear': route(z.void(), clearRecent),

  'samples.list': route(z.void(), () => listSamples()),
  // Without `withGame`, the answer is always one level.
  'samples.open': route(
    byId.extend({ withGame: z.boolean().optional() }),
    async ({ id, withGame }, { workspace }) => {
      const sample = (await listSamples()).find((each) => each.id === id)
      if (!sample) throw new Error(`There is no sample called "${id}".`)
      await noteOpened({ sample: id })
      if (withGame && sample.game) return openCopyOfGame(sample.game, workspace)
      return workspace.open({}, (level) => level.startAsCopyOf(sample.path, { wholeFolder: true }))
    },
  ),

  'unsaved.list': route(z.void(), listUnsavedWork),
  'unsaved.restore': route(byId, async ({ id }, { workspace }) => {
    const found = await abandonedJournal(id)
    if (found.path) await noteOpened({ path: found.path })
    const work = await found.journal.read()
    if ('game' in work) return workspace.openGame(fileOfWork(work, found.journal), found.journal, work)
    return workspace.open(found, (level) => level.startFromJournal())
  }),
  'unsaved.discard': route(byId, async ({ id }) => (await abandonedJournal(id)).journal.discard()),
}
