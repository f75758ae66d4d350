import { InputError } from '../level/input-error.ts'
import type { Logic } from '../play/baked.ts'
import { hashOf } from '../play/hash.ts'
import type { Snapshot } from '../play/simulation.ts'
import { SIMULATION_VERSION } from '../play/ticks.ts'
import { WALKER_STATE_SIZE } from '../collision/walker.ts'
import { FILES, isFields, type Manifest } from './manifest.ts'

const SAVE_FORMAT = 'foothold-save'
const SAVE_VERSION = 1

type Test = (value: unknown) => boolean

/** It changes with the level's collision and logic, and not with its looks, so a repaint keeps players' saves. */
export function levelKeyOf({ files }: Manifest): string {
  return hashOf(files[FILES.collision].sha256 + files[FILES.logic].sha256)
}

export function formatSave(manifest: Manifest, state: Snapshot): string {
  const level = levelKeyOf(manifest)
  return JSON.stringify({
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    simulation: SIMULATION_VERSION,
    level,
    state,
  })
}

/** Throws an InputError unless the text is a whole saved game of this level. */
export function parseSave(text: string, manifest: Manifest, logic: Logic): Snapshot {
  const refusal = (reason: string): InputError => new InputError('The saved game', reason)
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    throw refusal('it is not JSON.')
  }
  if (!isFields(value) || value.format !== SAVE_FORMAT) throw refusal(`it lacks "format": "${SAVE_FORMAT}".`)
  if (value.version !== SAVE_VERSION) throw refusal('it was made by a newer version of Foothold.')
  if (value.level !== levelKeyOf(manifest))
    throw refusal('it is of another level, or another version of this one.')
  if (!snapshotTest(logic)(value.state)) throw refusal('it is damaged.')
  return value.state as Snapshot
}

function snapshotTest({ things, tracks, zones, variables, wires, dialogues }: Logic): Test {
  const isText: Test = (value) => typeof value === 'string'
  const isTruth: Test = (value) => typeof value === 'boolean'
  const isNumber: Test = Number.isFinite
  const within =
    (least: number, end: number): Test =>
    (value) =>
      Number.isInteger(value) && Number(value) >= least && Number(value) < end
  const either =
    (...tests: Test[]): Test =>
    (value) =>
      tests.some((test) => test(value))
  const list =
    (test: Test, length?: number): Test =>
    (value) =>
      Array.isArray(value) && value.length === (length ?? value.length) && value.every(test)
  const fields =
    (tests: Record<string, Test>): Test =>
    (value) =>
      isFields(value) && Object.entries(tests).every(([name, test]) => test(value[name]))
  const isNull: Test = (value) => value === null
  const point = list(isNumber, 3)
  const movers = tracks.map(({ stops, lap }) =>
    fields({ stop: within(0, stops.length), place: within(0, Math.max(lap, ...stops) + 1), wait: isNumber }),
  )

  return fields({
    tick: within(0, Infinity),
    body: list(isNumber, WALKER_STATE_SIZE),
    yaw: isNumber,
    pitch: isNumber,
    inside: list(within(0, zones.length)),
    lastFree: either(isNull, point),
    puzzle: fields({
      flags: list(Number.isInteger, things.length),
      movers: (value) =>
        Array.isArray(value) && value.length === movers.length && movers.every((test, at) => test(value[at])),
      inventory: list(isText),
      variables: list(either(isText, isTruth, isNumber), variables.length),
      timers: list(fields({ ticks: isNumber, fires: either(isText, within(0, wires.length)) })),
      safePoint: either(isNull, fields({ position: point, yaw: isNumber })),
      seed: isNumber,
      dialogue: within(-1, dialogues.length),
      objective: isText,
      won: isTruth,
    }),
  })
}
