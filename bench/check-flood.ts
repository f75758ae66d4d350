import type { Triple } from '../core/geometry/vec3.ts'
import type { Character } from './peers/character.ts'

export const FLOOD_CELL = 0.25
const SPEED = 4
const TICK = 1 / 60
/** A walk that has not left its cell by now is blocked. */
const MOST_WALKING = 8
const LONGEST_FALL = 600

export interface Flood {
  /** One standing position for each cell, and the cell that it was first reached from. */
  cells: { at: Triple; from: number }[]
  steps: number
  falls: number
  /** Cells with no way back to the spawn. */
  stranded: number
}

/** The plain way to explore: one standing position per cell, eight directions from each, and directed edges. */
export function floodFill(character: Character, spawn: Triple, outOfWorld: number, jumps: boolean): Flood {
  const flood: Flood = { cells: [], steps: 0, falls: 0, stranded: 0 }
  const numbers = new Map<string, number>()
  const sources: number[][] = []
  const { position: feet } = character
  const keyHere = (): string =>
    `${Math.floor(feet.x / FLOOD_CELL)} ${Math.round(feet.y)} ${Math.floor(feet.z / FLOOD_CELL)}`

  function arrive(from: number): void {
    const key = keyHere()
    if (!numbers.has(key)) numbers.set(key, flood.cells.push({ at: [feet.x, feet.y, feet.z], from }) - 1)
    ;(sources[numbers.get(key) ?? 0] ??= []).push(from)
  }

  function move(from: number, x: number, z: number, jump: boolean): void {
    const start = keyHere()
    for (let tick = 0; tick < LONGEST_FALL; tick++) {
      character.step({ x, z, jump: jump && tick === 0 }, TICK)
      flood.steps++
      if (feet.y < outOfWorld) return void flood.falls++
      if (character.grounded && (from < 0 || keyHere() !== start)) return arrive(from)
      if (character.grounded && tick >= MOST_WALKING) return
    }
  }

  character.teleport(...spawn)
  move(-1, 0, 0, false)
  for (const [from, { at }] of flood.cells.entries()) {
    for (let way = 0; way < (jumps ? 16 : 8); way++) {
      character.teleport(...at)
      move(from, SPEED * Math.cos((way * Math.PI) / 4), SPEED * Math.sin((way * Math.PI) / 4), way >= 8)
    }
  }

  const home = new Set([0])
  for (const cell of home) for (const source of sources[cell] ?? []) if (source >= 0) home.add(source)
  return { ...flood, stranded: flood.cells.length - home.size }
}
