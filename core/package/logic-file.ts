import type { Logic } from '../play/baked.ts'
import { isFields, readJson } from './manifest.ts'

const LISTS = [
  'things',
  'solids',
  'zones',
  'tracks',
  'patches',
  'wires',
  'items',
  'recipes',
  'variables',
  'dialogues',
  'scripts',
] as const

/** The most that a level may set. Far past them, one tick could take for ever. */
const PLAYER_LIMITS = {
  radius: [0.05, 5],
  height: [0.2, 20],
  stepHeight: [0, 10],
  maxSlope: [0, 89],
  speed: [0.1, 100],
  jumpHeight: [0, 50],
  gravity: [0.1, 200],
  reach: [0.1, 50],
}

/** Throws, saying why, unless its parts are there and name each other rightly. */
export function decodeLogic(bytes: Uint8Array, meshCount: number): Logic {
  const value = readJson(bytes)
  if (!isFields(value)) throw new Error('it is not a JSON object')
  for (const name of LISTS) {
    const list = value[name]
    if (!Array.isArray(list) || !list.every(isFields)) throw new Error(`"${name}" is not a list of objects`)
  }
  for (const [name, [least, most]] of Object.entries(PLAYER_LIMITS)) {
    const setting = isFields(value.player) && value.player[name]
    if (typeof setting !== 'number' || setting < least || setting > most)
      throw new Error(`the player's ${name} is not from ${least} to ${most}`)
  }
  const logic = value as unknown as Logic
  if (
    !Array.isArray(logic.objectIds) ||
    !Number.isFinite(logic.outOfWorld) ||
    !holdsTogether(logic, meshCount)
  )
    throw new Error('it refers to something that is not there')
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
