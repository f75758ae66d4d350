import { extname, join } from 'node:path'
import { centreOf } from '../../core/geometry/bounds.ts'
import { fromPose } from '../../core/geometry/transform.ts'
import { transformMesh } from '../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../core/geometry/vec3.ts'
import type { AssetInfo, ImportOptions } from '../../core/level/asset.ts'
import { tidy, tidyTriple } from '../../core/level/edits/objects.ts'
import { newLevel, withPreset, type PlayerPreset } from '../../core/level/player-presets.ts'
import { playerOf, type Level } from '../../core/level/schema/level.ts'
import type { LevelObject } from '../../core/level/schema/object.ts'
import type { Stance } from '../../core/play/baked.ts'
import { importAsset } from '../import/import-asset.ts'
import { readCollider } from '../import/read-collider.ts'
import { findSpawn } from './find-spawn.ts'
import { stemOf } from './project-files.ts'

/** Quake's stairs are made for a player who steps up 18 units. */
const QUAKE_STEP_HEIGHT = 0.58

export interface StarterChoices {
  name: string
  options?: ImportOptions
  scale?: number
  spawn?: Triple
  player?: PlayerPreset
}

export interface StarterLevel {
  level: Level
  /** What the designer should know. */
  notes: string[]
}

function spawnAt({ position, yaw }: Stance): LevelObject {
  return { id: 'spawn', position, ...(yaw !== 0 && { rotation: [0, yaw, 0] }), role: { type: 'spawn' } }
}

function emptyLevelFor({ name, player }: StarterChoices): Level {
  return player ? withPreset(newLevel(name), player) : newLevel(name)
}

export function levelWithFloor(choices: StarterChoices): StarterLevel {
  const { spawn = [0, 0, 0] } = choices
  const [x, y, z] = spawn
  const floor: LevelObject = {
    id: 'floor',
    position: tidyTriple([x, y - 0.25, z]),
    shape: { type: 'box', size: [20, 0.5, 20] },
  }
  return {
    level: { ...emptyLevelFor(choices), objects: [floor, spawnAt({ position: spawn, yaw: 0 })] },
    notes: [],
  }
}

/** A level for a game starts with a way in and a way out, so that the game can be walked through at once. */
export function levelWithExit(name: string): Level {
  const room: LevelObject = {
    id: 'room',
    position: [0, 1.75, 0],
    shape: { type: 'room', size: [10, 4, 14], ceiling: false },
  }
  const exit: LevelObject = {
    id: 'exit',
    position: [0, 1, -5],
    shape: { type: 'box', size: [2, 2, 1] },
    role: { type: 'goal' },
  }
  return { ...newLevel(name), objects: [room, spawnAt({ position: [0, 0, 4], yaw: 0 }), exit] }
}

/** A level of one mesh, which is already in the project, and a spawn. */
export async function levelWithMesh(
  folder: string,
  source: string,
  choices: StarterChoices,
): Promise<StarterLevel> {
  const { options = {}, scale = 1 } = choices
  const info = await importAsset(join(folder, source), options, { root: folder })
  const level = emptyLevelFor(choices)
  if (options.unit ?? options.up) level.assets = [{ source, ...options }]
  if (extname(source).toLowerCase() === '.map' && !choices.player)
    level.player = { ...level.player, stepHeight: tidy(Math.min(1, QUAKE_STEP_HEIGHT * scale)) }

  const notes = [...info.warnings]
  if (info.suggestion && scale === 1)
    notes.push(`${info.suggestion.reason} Its unit may be ${info.suggestion.unit}.`)
  const scaled = ([x, y, z]: Triple): Triple => tidyTriple([x * scale, y * scale, z * scale], 3)
  let stance = choices.spawn && { position: choices.spawn, yaw: 0 }
  stance ??= info.spawn && { position: scaled(info.spawn.position), yaw: info.spawn.yaw }
  stance ??= await searchForSpawn(info, scale, level)
  if (!stance) {
    const [x, , z] = centreOf(info.bounds)
    stance = { position: scaled([x, info.bounds.max[1], z]), yaw: 0 }
    notes.push(
      'No floor with room for the player was found, so the spawn is on top. Check the scale and the up axis.',
    )
  }

  const id = stemOf(source)
    .slice(0, 200)
    .replace(/^(spawn)?$/, 'mesh')
  const mesh: LevelObject = {
    id,
    ...(scale !== 1 && { scale: [scale, scale, scale] }),
    shape: { type: 'mesh', source },
  }
  return { level: { ...level, objects: [mesh, spawnAt(stance)] }, notes }
}

async function searchForSpawn({ key }: AssetInfo, scale: number, level: Level): Promise<Stance | undefined> {
  const collider = await readCollider(key, { mode: 'mesh' })
  return findSpawn(transformMesh(fromPose({ scale: [scale, scale, scale] }), collider), playerOf(level))
}
