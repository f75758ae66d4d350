import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Triple } from '../../../core/geometry/vec3.ts'
import type { LevelDocument } from '../../../core/level/patch.ts'
import { emptyLevel, type Level } from '../../../core/level/schema/level.ts'
import { box, yard } from '../../../core/play/testing/levels.ts'
import { hasShared, scratchFolder, sharedPath } from '../../files/testing/folders.ts'
import { encodePng } from '../../import/images/png.ts'
import { bakeProject } from '../../project/bake-project.ts'
import { installedPath } from '../../project/installation.ts'
import { writeModel } from '../model/write-model.ts'

export interface Project {
  folder: string
  document: LevelDocument
}

const WEDGE = 'mtllib wedge.mtl\nusemtl brick\nv 0 0 0\nv 2 0 0\nv 0 0 2\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n'
const FACES = 'f 1/1 2/2 3/3\nf 1/1 4/2 2/3\nf 1/1 3/2 4/3\nf 2/1 4/2 3/3\n'
const BRICK = encodePng({ width: 2, height: 2, rgba: new Uint8Array(16).fill(200) })
export const WEDGE_FILES = {
  'wedge.obj': WEDGE + FACES,
  'wedge.mtl': 'newmtl brick\nmap_Kd brick.png\n',
  'brick.png': BRICK,
}

/** A project in a new folder, which also holds `wedge.obj` with its texture, and a sound. */
export function projectOf(level: Level, scripts: Record<string, string> = {}): Project {
  const folder = scratchFolder({
    ...WEDGE_FILES,
    'sounds/bell.ogg': 'ding',
    'sounds/step-1.ogg': 'tap',
    'unused.ogg': 'hush',
    ...scripts,
  })
  return { folder, document: { level: { ...level, scripts: Object.keys(scripts) }, scripts } }
}

/** A closed room 8 m square, with a goal, which the checker is through in a moment. */
export function cell(objects: Level['objects'] = [], more: Partial<Level> = {}): Level {
  const room = {
    id: 'room',
    position: [0, 1.25, 0] as Triple,
    shape: { type: 'room' as const, size: [8, 3, 8] as Triple },
  }
  const {
    objects: [, start],
    ...level
  } = yard([], { player: { jumpHeight: 0 }, ...more })
  return {
    ...level,
    objects: [room, start, box('exit', [0, 1, -3], [1, 2, 1], { type: 'goal' }), ...objects],
  }
}

export async function modelOf({ folder, document }: Project, options?: Parameters<typeof writeModel>[3]) {
  const made = await bakeProject(folder, document)
  return { ...made, ...(await writeModel(folder, document.level, made, options)) }
}

function levelsIn(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return names.filter((name) => name.endsWith('.level.json')).map((name) => join(folder, name))
}

export const SAMPLE_FILES = levelsIn(installedPath('resources', 'levels'))
export const CASE_FILES = hasShared ? levelsIn(sharedPath('cases')) : []

interface Listed {
  path: string
  kind: string
  scale?: number
  spawn?: Triple
}

/** Each real level as a project, read where it lies. */
export function realLevels() {
  const listed: Listed[] = hasShared
    ? JSON.parse(readFileSync(sharedPath('data', 'manifest.json'), 'utf8'))
    : []
  return listed
    .filter(({ kind }) => kind === 'level')
    .map(({ path, scale = 1, spawn }) => {
      const name = basename(path)
      const objects: Level['objects'] = [
        { id: 'level', shape: { type: 'mesh', source: name }, scale: [scale, scale, scale] },
        { id: 'start', position: spawn, role: { type: 'spawn' } },
      ]
      const document = { level: { ...emptyLevel(name), objects }, scripts: {} }
      return { name, folder: dirname(sharedPath('data', path)), document }
    })
}
