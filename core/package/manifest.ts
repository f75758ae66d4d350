import * as z from 'zod/mini'
import { decodeText } from '../level/decode-text.ts'
import { InputError } from '../level/input-error.ts'
import type { Lighting } from '../level/lighting.ts'
import type { Accepted, Player } from '../level/schema/level.ts'

export const PACKAGE_FORMAT = 'foothold-package'
/** A single level's package is in the first, and a game's in the second, which older readers refuse. */
export const PACKAGE_VERSIONS = { level: 1, game: 2 }

export const FILES = {
  manifest: 'manifest.json',
  model: 'level.glb',
  collision: 'collision.bin',
  logic: 'logic.json',
  report: 'report.json',
  walkthrough: 'walkthrough.json',
  level: 'project.json',
  /** In a game's package, this takes the place of a level's `model`. */
  sharedModel: 'level.gltf',
} as const

/** Each holds files under their paths in the project. */
export const FOLDERS = { sounds: 'sounds/', pictures: 'pictures/', project: 'project/' } as const

/** Only a game's package has these: a folder for each level, and the data of all their models. */
export const GAME_FOLDERS = { levels: 'levels/', buffers: 'buffers/' } as const

export interface Manifest {
  format: typeof PACKAGE_FORMAT
  version: number
  /** The oldest version of the simulation that can play the level. */
  simulation: number
  name: string
  /** What its saved games know it by, if not by its name. */
  id?: string
  /** In a game, this and the lighting are those of the first level. */
  player: Player
  /** A package from release 0.1.0 has only the first two. */
  lighting: Pick<Lighting, 'daylight' | 'sky'> & Partial<Lighting>
  verdict: 'pass' | 'fail' | 'undecided'
  /** False if the export was forced. */
  validated: boolean
  /** The findings that the designer let stand, and why. In a game, each has its level's path. */
  accepted: (Accepted & { level?: string })[]
  /** Only in a game's package. */
  levels?: LevelEntry[]
  /** Only in a game's web export: the zips beside this one that hold its levels' files. */
  parts?: Part[]
  /** Every file but the manifest, by its path. */
  files: Record<string, { bytes: number; sha256: string }>
}

export interface LevelEntry extends Pick<Manifest, 'name' | 'player' | 'lighting'> {
  /** As the game file has it. */
  path: string
  /** Of its model, collision and logic, such as "levels/1/". */
  folder: string
  /** The files of its model's buffers. */
  buffers: string[]
  /** The file of each, by the path that the level gives it. */
  sounds: Record<string, string>
  pictures: Record<string, string>
}

export interface Part {
  file: string
  bytes: number
  holds: string[]
}

/** A single level's package is read as a game of one. */
export function levelsOf({ levels, name, player, lighting, files }: Manifest): LevelEntry[] {
  if (levels) return levels
  const within = (folder: string): Record<string, string> =>
    Object.fromEntries(
      Object.keys(files).flatMap((file) =>
        file.startsWith(folder) ? [[file.slice(folder.length), file]] : [],
      ),
    )
  const [sounds, pictures] = [within(FOLDERS.sounds), within(FOLDERS.pictures)]
  return [{ path: '', name, player, lighting, folder: '', buffers: [], sounds, pictures }]
}

/** All that playing the level needs. */
export function filesOfLevel({ folder, buffers, sounds, pictures }: LevelEntry): string[] {
  const own = [folder ? FILES.sharedModel : FILES.model, FILES.collision, FILES.logic]
  return [
    ...own.map((file) => folder + file),
    ...buffers,
    ...Object.values(sounds),
    ...Object.values(pictures),
  ]
}

const described = {
  name: z.string(),
  player: z.object({}),
  lighting: z.object({ daylight: z.number(), sky: z.string() }),
}
const filesByPath = z.record(z.string(), z.string())

const levelEntrySchema = z.object({
  ...described,
  path: z.string(),
  folder: z.string().check(z.minLength(1)),
  buffers: z.array(z.string()),
  sounds: filesByPath,
  pictures: filesByPath,
})

const partSchema = z.object({
  file: z.string().check(z.regex(/^parts\/[0-9a-f]+\.zip$/)),
  bytes: z.number(),
  holds: z.array(z.string()),
})

const manifestSchema = z
  .object({
    format: z.literal(PACKAGE_FORMAT),
    version: z.literal(Object.values(PACKAGE_VERSIONS)),
    simulation: z.int(),
    ...described,
    id: z.optional(z.string()),
    levels: z.optional(z.array(levelEntrySchema).check(z.minLength(1))),
    parts: z.optional(z.array(partSchema)),
    verdict: z.literal(['pass', 'fail', 'undecided']),
    validated: z.boolean(),
    accepted: z.array(z.object({ kind: z.string(), position: z.array(z.number()) })),
    files: z.record(z.string(), z.object({ sha256: z.string() })),
  })
  .check(
    z.refine(({ version, levels }) => (version === PACKAGE_VERSIONS.game) === Boolean(levels), {
      path: ['levels'],
    }),
  )

/** Nothing, if the bytes are not JSON. */
export function readJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes))
  } catch {
    return undefined
  }
}

/** Throws an InputError with the cause. `file` names the package in that message. */
export function parseManifest(bytes: Uint8Array, file: string): Manifest {
  const value = readJson(bytes)
  if (value === undefined) throw new InputError(file, `its ${FILES.manifest} is damaged: it is not JSON.`)
  const issue = manifestSchema.safeParse(value).error?.issues[0]
  const manifest = value as Manifest
  if (!issue) return manifest
  const [field = 'format'] = issue.path
  if (field === 'format') {
    const reason = `this is not a Foothold package: its ${FILES.manifest} lacks "format": "${PACKAGE_FORMAT}".`
    throw new InputError(file, reason)
  }
  if (field === 'version' && manifest.version > PACKAGE_VERSIONS.game) {
    const reason = `this package is in format version ${manifest.version}, and this Foothold reads up to version ${PACKAGE_VERSIONS.game}. Update Foothold to open it.`
    throw new InputError(file, reason)
  }
  throw new InputError(file, `"${String(field)}" in its ${FILES.manifest} is missing or wrong.`)
}
