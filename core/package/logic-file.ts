import * as z from 'zod/mini'
import type { Logic } from '../play/baked.ts'
import { readJson } from './manifest.ts'

const list = z.array(z.object({}))
const between = (least: number, most: number): z.ZodMiniNumber => z.number().check(z.gte(least), z.lte(most))

const triple = z.tuple([z.number(), z.number(), z.number()])

const outline = z.object({
  things: z.array(z.object({ box: z.optional(z.object({ base: triple, size: triple })) })),
  solids: list,
  zones: list,
  tracks: list,
  patches: list,
  wires: list,
  items: list,
  recipes: list,
  variables: list,
  dialogues: list,
  scripts: list,
  objectIds: z.array(z.string()),
  outOfWorld: z.number(),
  // The most that a level may set. Far past them, one tick could take for ever.
  player: z.object({
    radius: between(0.05, 5),
    height: between(0.2, 20),
    stepHeight: between(0, 10),
    maxSlope: between(0, 89),
    speed: between(0.1, 100),
    jumpHeight: between(0, 50),
    gravity: between(0.1, 200),
    reach: between(0.1, 50),
    crouchHeight: z.optional(between(0, 20)),
    keepsPlatformSpeed: z.optional(z.boolean()),
    sprintSpeed: z.optional(between(0, 100)),
  }),
})

/** Throws, saying why, unless its parts are there and name each other rightly. */
export function decodeLogic(bytes: Uint8Array, meshCount: number): Logic {
  const value = readJson(bytes)
  const path = outline.safeParse(value).error?.issues[0].path
  if (path)
    throw new Error(path.length > 0 ? `"${path.join('.')}" is missing or wrong` : 'it is not a JSON object')
  const logic = value as Logic
  if (!holdsTogether(logic, meshCount)) throw new Error('it refers to something that is not there')
  return logic
}

function holdsTogether({ things, solids, zones, tracks, patches }: Logic, meshCount: number): boolean {
  const isBelow = (number: number, count: number): boolean =>
    Number.isInteger(number) && number >= 0 && number < count
  const mayBeBelow = (number: number | undefined, count: number): boolean =>
    number === undefined || isBelow(number, count)
  return (
    things.every(
      ({ number, parent, handle, track }, place) =>
        number === place &&
        mayBeBelow(parent, place) &&
        mayBeBelow(handle, meshCount) &&
        mayBeBelow(track, tracks.length),
    ) &&
    [...solids, ...zones].every(
      ({ thing, mesh }) => isBelow(thing, things.length) && isBelow(mesh, meshCount),
    ) &&
    zones.every(({ patch }) => mayBeBelow(patch, patches.length)) &&
    tracks.every(({ thing }) => isBelow(thing, things.length))
  )
}
