import { existsSync } from 'node:fs'
import { mkdir, readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { fileError } from '../../files/file-error.ts'
import { byName } from '../../project/project-files.ts'
import { route, type Route } from '../route.ts'

export interface Place {
  name: string
  path: string
}

export interface FolderEntry extends Place {
  isFolder: boolean
}

/** Electron has native dialogs, so its page is never shown the disk. */
function browserRoute<Input, Output>(
  ...[input, answer]: Parameters<typeof route<Input, Output>>
): Route<Input, Output> {
  return route(input, (value, context) => {
    if (context.host !== 'browser') throw new Error('Files are picked in a native dialog here.')
    return answer(value, context)
  })
}

function places(): Place[] {
  const drives =
    process.platform === 'win32' ? [...'CDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `${letter}:\\`) : ['/']
  return [
    { name: 'Home', path: homedir() },
    ...['Desktop', 'Documents', 'Downloads'].map((name) => ({ name, path: join(homedir(), name) })),
    ...drives.map((path) => ({ name: path === '/' ? 'Computer' : path, path })),
  ].filter(({ path }) => existsSync(path))
}

function trailTo(path: string): Place[] {
  return dirname(path) === path
    ? [{ name: path, path }]
    : [...trailTo(dirname(path)), { name: basename(path), path }]
}

async function whatIsAt(path: string): Promise<'file' | 'folder' | 'nothing'> {
  return stat(path).then(
    (stats) => (stats.isDirectory() ? 'folder' : 'file'),
    () => 'nothing',
  )
}

async function entriesOf(folder: string): Promise<FolderEntry[]> {
  const found = await readdir(folder, { withFileTypes: true }).catch((error) =>
    Promise.reject(fileError(folder, 'read', error)),
  )
  const entries: FolderEntry[] = []
  for (const entry of found.filter(({ name }) => !name.startsWith('.'))) {
    const path = join(folder, entry.name)
    const isFolder = entry.isSymbolicLink() ? (await whatIsAt(path)) === 'folder' : entry.isDirectory()
    entries.push({ name: entry.name, path, isFolder })
  }
  return entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName(a.name, b.name))
}

/** The browser host's stand-in for native file dialogs. */
export const pickerRoutes = {
  /** A folder that has gone gives the nearest that is left. */
  'picker.list': browserRoute(z.object({ folder: z.string().optional() }), async ({ folder = homedir() }) => {
    const trail = trailTo(resolve(folder)).filter(({ path }, at) => at === 0 || existsSync(path))
    const { path } = trail[trail.length - 1]
    return { path, trail, entries: await entriesOf(path), places: places() }
  }),

  /** Makes sense of a typed or pasted path. */
  'picker.find': browserRoute(
    z.object({ folder: z.string(), typed: z.string() }),
    async ({ folder, typed }) => {
      const path = resolve(folder, typed.replace(/^"(.*)"$/, '$1').replace(/^~(?=$|[\\/])/, homedir))
      return { path, found: await whatIsAt(path) }
    },
  ),

  'picker.makeFolder': browserRoute(
    z.object({ parent: z.string(), name: z.string() }),
    async ({ parent, name }) => {
      const path = join(parent, name)
      await mkdir(path, { recursive: true }).catch((error) =>
        Promise.reject(fileError(path, 'written', error)),
      )
      return path
    },
  ),

  'picker.choose': browserRoute(
    z.object({ paths: z.array(z.string()), permission: z.enum(['read', 'write']) }),
    ({ paths, permission }, { grants }) => paths.map((path) => grants.add(path, permission)),
  ),
}
