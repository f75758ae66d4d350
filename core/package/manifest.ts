import * as z from 'zod/mini'
import { decodeText } from '../level/decode-text.ts'
import { InputError } from '../level/input-error.ts'
import type { Accepted, Player } from '../level/schema/level.ts'

export const PACKAGE_FORMAT = 'foothold-package'
export const PACKAGE_VERSION = 1

export const FILES = {
  manifest: 'manifest.json',
  model: 'level.glb',
  collision: 'collision.bin',
  logic: 'logic.json',
  report: 'report.json',
  walkthrough: 'walkthrough.json',
  level: 'project.json',
} as const

/** Each holds files under their paths in the project. */
export const FOLDERS = { sounds: 'sounds/', pictures: 'pictures/', project: 'project/' } as const

export interface Manifest {
  format: typeof PACKAGE_FORMAT
  version: number
  /** The oldest version of the simulation that can play the level. */
  simulation: number
  name: string
  player: Player
  lighting: { daylight: number; sky: string }
  verdict: 'pass' | 'fail' | 'undecided'
  /** False if the export was forced. */
  validated: boolean
  /** The findings that the designer let stand, and why. */
  accepted: Accepted[]
  /** Every file but the manifest, by its path. */
  files: Record<string, { bytes: number; sha256: string }>
}

const manifestSchema = z.object({
  format: z.literal(PACKAGE_FORMAT),
  version: z.literal(PACKAGE_VERSION),
  simulation: z.int(),
  name: z.string(),
  player: z.object({}),
  lighting: z.object({ daylight: z.number(), sky: z.string() }),
  verdict: z.literal(['pass', 'fail', 'undecided']),
  validated: z.boolean(),
  accepted: z.array(z.object({ kind: z.string(), position: z.array(z.number()) })),
  files: z.record(z.string(), z.object({ sha256: z.string() })),
})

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
  if (field === 'version' && manifest.version > PACKAGE_VERSION) {
    const reason = `this package is in format version ${manifest.version}, and this Foothold reads up to version ${PACKAGE_VERSION}. Update Foothold to open it.`
    throw new InputError(file, reason)
  }
  throw new InputError(file, `"${String(field)}" in its ${FILES.manifest} is missing or wrong.`)
}
