import * as z from 'zod/mini'
import { WALKER_STATE_SIZE } from '../collision/walker.ts'
import type { Logic } from '../play/baked.ts'
import { initialStateOf } from '../play/initial-state.ts'
import { valuesOf } from '../play/stored-state.ts'

const FARTHEST = 1e7

const within = (least: number, end: number): z.ZodMiniType => z.int().check(z.gte(least), z.lt(end))
const list = (entry: z.ZodMiniType, length: number): z.ZodMiniType => z.array(entry).check(z.length(length))
const point = list(z.number(), 3)
const near = z.number().check(z.gte(-FARTHEST), z.lte(FARTHEST))
const count = within(0, Infinity)
const value = z.union([z.string(), z.boolean(), z.number()])
const levelName = { path: z.string(), name: z.string() }

const namedState = z.object({
  things: z.array(
    z.object({
      id: z.string(),
      fields: z.record(z.string(), z.union([z.string(), z.boolean(), near])),
      mover: z.optional(z.object({ stop: count, place: count, wait: z.number(), stops: z.array(count) })),
      base: z.optional(point),
    }),
  ),
  inventory: z.array(z.object({ id: z.string(), name: z.string() })),
  variables: z.array(z.object({ id: z.string(), type: z.string(), value })),
  timers: z.array(
    z.object({
      ticks: z.number(),
      fires: z.union([z.string(), z.object({ cause: z.string(), effect: z.string(), nth: count })]),
    }),
  ),
  safePoint: z.nullable(
    z.object({
      position: list(near, 3),
      yaw: near,
      patch: z.optional(z.object({ object: z.string(), nth: count })),
    }),
  ),
  seed: z.number(),
  objective: z.optional(z.string()),
  won: z.boolean(),
})

const saveSchema = z.object({
  level: z.string(),
  byId: z.optional(
    z.object({
      game: z.object({ id: z.optional(z.string()), name: z.string(), marks: z.array(z.string()) }),
      level: z.object(levelName),
      current: z.strictObject({
        tick: count,
        feet: list(near, 3),
        yaw: near,
        pitch: near,
        grounded: z.boolean(),
        crouching: z.boolean(),
        inside: z.array(z.string()),
        named: namedState,
      }),
      brought: z.object({
        inventory: z.array(z.string()),
        variables: z.array(z.object({ id: z.string(), value })),
      }),
      left: z.array(z.object({ ...levelName, state: namedState })),
    }),
  ),
})

/** Of all in a save that can be judged without its level. */
export function isWholeSave(save: unknown): boolean {
  return saveSchema.safeParse(save).success
}

export function isSnapshotOf(logic: Logic, snapshot: unknown): boolean {
  return snapshotSchema(logic).safeParse(snapshot).success
}

function snapshotSchema({ things, tracks, zones, variables, wires, dialogues }: Logic): z.ZodMiniType {
  const movers = tracks.map(({ stops, lap }) =>
    z.object({
      stop: within(0, stops.length),
      place: within(0, Math.max(lap, ...stops) + 1),
      wait: z.number(),
    }),
  )

  const fields = things.map((thing) => Object.entries(valuesOf(initialStateOf(thing))))
  const values = fields.map((own) =>
    z.object(
      Object.fromEntries(own.map(([field, start]) => [field, typeof start === 'string' ? z.string() : near])),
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
      variables: list(value, variables.length),
      timers: z.array(z.object({ ticks: z.number(), fires: z.union([z.string(), within(0, wires.length)]) })),
      safePoint: z.nullable(z.object({ position: point, yaw: z.number() })),
      seed: z.number(),
      dialogue: within(-1, dialogues.length),
      objective: z.string(),
      won: z.boolean(),
    }),
  })
}
