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
export const FOLDERS = { sounds: 'sounds/', project: 'project/' } as const

export interface Manifest {
  format: typeof PACKAGE_FORMAT
  version: number
  /** The version of the simulation that the level was checked on. */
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

export function isFields(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const FIELD_TESTS: Partial<Record<keyof Manifest, (value: unknown) => boolean>> = {
  version: (value) => value === PACKAGE_VERSION,
  simulation: Number.isInteger,
  name: (value) => typeof value === 'string',
  player: isFields,
  lighting: (value) => isFields(value) && Number.isFinite(value.daylight) && typeof value.sky === 'string',
  verdict: (value) => value === 'pass' || value === 'fail' || value === 'undecided',
  validated: (value) => typeof value === 'boolean',
  accepted: (value) => Array.isArray(value) && value.every(isAccepted),
  files: (value) =>
    isFields(value) &&
    Object.values(value).every((file) => isFields(file) && typeof file.sha256 === 'string'),
}

function isAccepted(value: unknown): boolean {
  return isFields(value) && typeof value.kind === 'string' && Array.isArray(value.position)
}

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
  if (value === undefined) throw new InputError(file, `its ${FILES.manifest} is not JSON.`)
  if (!isFields(value) || value.format !== PACKAGE_FORMAT) {
    const reason = `this is not a Foothold package: its ${FILES.manifest} lacks "format": "${PACKAGE_FORMAT}".`
    throw new InputError(file, reason)
  }
  if (typeof value.version === 'number' && value.version > PACKAGE_VERSION) {
    const reason = `this package is in format version ${value.version}, and this Foothold reads up to version ${PACKAGE_VERSION}. Update Foothold to open it.`
    throw new InputError(file, reason)
  }
  for (const [field, test] of Object.entries(FIELD_TESTS))
    if (!test(value[field]))
      throw new InputError(file, `"${field}" in its ${FILES.manifest} is missing or wrong.`)
  return value as unknown as Manifest
}
