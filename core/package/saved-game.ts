import * as z from 'zod/mini'
import { InputError } from '../level/input-error.ts'
import type { Logic } from '../play/baked.ts'
import { hashOf } from '../play/hash.ts'
import { initialStateOf } from '../play/initial-state.ts'
import type { Snapshot } from '../play/simulation.ts'
import { valuesOf } from '../play/stored-state.ts'
import { WALKER_STATE_SIZE } from '../collision/walker.ts'
import { FILES, type Manifest } from './manifest.ts'

const SAVE_FORMAT = 'foothold-save'
const SAVE_VERSION = 1
const FARTHEST = 1e7
const NOT_A_SAVE = `it lacks "format": "${SAVE_FORMAT}".`

/** It changes with the level's collision and logic, and not with its looks, so a repaint keeps players' saves. */
export function levelKeyOf({ files }: Manifest): string {
  return hashOf(files[FILES.collision].sha256 + files[FILES.logic].sha256)
}

export function formatSave(manifest: Manifest, state: Snapshot): string {
  const level = levelKeyOf(manifest)
  return JSON.stringify({
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    simulation: manifest.simulation,
    level,
    state,
  })
}

/** Throws an InputError unless the text is a whole saved game of this level. */
export function parseSave(text: string, manifest: Manifest, logic: Logic): Snapshot {
  const refusal = (reason: string): InputError => new InputError('The saved game', reason)
  let value: unknown
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch {
    throw refusal('it is not JSON.')
  }
  const saveSchema = z.object(
    {
      format: z.literal(SAVE_FORMAT, NOT_A_SAVE),
      version: z.literal(SAVE_VERSION, {
        error: ({ input }) =>
          typeof input === 'number' && input > SAVE_VERSION
            ? 'it was made by a newer version of Foothold.'
            : undefined,
      }),
      level: z.literal(levelKeyOf(manifest), 'it is of another level, or another version of this one.'),
      state: snapshotSchema(logic),
    },
    NOT_A_SAVE,
  )
  const { error } = saveSchema.safeParse(value, { error: () => 'it is damaged.' })
  if (error) throw refusal(error.issues[0].message)
  return (value as { state: Snapshot }).state
}

function snapshotSchema({ things, tracks, zones, variables, wires, dialogues }: Logic): z.ZodMiniType {
  const within = (least: number, end: number): z.ZodMiniType => z.int().check(z.gte(least), z.lt(end))
  const list = (entry: z.ZodMiniType, length: number): z.ZodMiniType => z.array(entry).check(z.length(length))
  const point = list(z.number(), 3)
  const movers = tracks.map(({ stops, lap }) =>
    z.object({
      stop: within(0, stops.length),
      place: within(0, Math.max(lap, ...stops) + 1),
      wait: z.number(),
    }),
  )

  const near = z.number().check(z.gte(-FARTHEST), z.lte(FARTHEST))
  const fields = things.map((thing) => Object.entries(valuesOf(initialStateOf(thing))))
  const values = fields.map((own) =>
    z.object(
      Object.fromEntries(own.map(([field, value]) => [field, typeof value === 'string' ? z.string() : near])),
    ),
  )

  return z.object({
    tick: within(0, Infinity),
    body: list(z.number(), WALKER_STATE_SIZE),
    yaw: z.number(),
    pitch: z.number(),
    inside: z.array(within(0, zones.length)),
    lastFree: z.nullable(point),
    puzzle: z.object({
      flags: list(z.int(), things.length),
      ...(fields.flat().length > 0 && { values: z.tuple(values as [(typeof values)[number]]) }),
      movers: z.tuple(movers as [(typeof movers)[number]]),
      inventory: z.array(z.string()),
      variables: list(z.union([z.string(), z.boolean(), z.number()]), variables.length),
      timers: z.array(z.object({ ticks: z.number(), fires: z.union([z.string(), within(0, wires.length)]) })),
      safePoint: z.nullable(z.object({ position: point, yaw: z.number() })),
      seed: z.number(),
      dialogue: within(-1, dialogues.length),
      objective: z.string(),
      won: z.boolean(),
    }),
  })
}
