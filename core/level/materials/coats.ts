import { compose, frameOf, invert, type Transform } from '../../geometry/transform.ts'
import type { Placed } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { Material } from '../schema/material.ts'
import type { LevelObject } from '../schema/object.ts'
import type { Mapping } from '../shapes/mapping.ts'
import { lineageOf } from '../structure.ts'
import type { Tiling } from './paint.ts'

/** The faces of one object that share a material. */
export interface Coat {
  material: Material | undefined
  faces: string[]
}

export function materialOfFace(object: LevelObject, face: string | undefined): Material | undefined {
  return object.faces?.find(({ name }) => name === face)?.material ?? object.material
}

export function materialsOf({ material, faces = [] }: LevelObject): Material[] {
  return [...(material ? [material] : []), ...faces.map((face) => face.material)]
}

export function coatsOf(object: LevelObject, faces: Iterable<string>): Coat[] {
  const coats = new Map<string | undefined, Coat>()
  for (const face of new Set(faces)) {
    const material = materialOfFace(object, face)
    const key = JSON.stringify(material)
    const coat = coats.get(key) ?? { material, faces: [] }
    coats.set(key, coat)
    coat.faces.push(face)
  }
  return [...coats.values()]
}

/** For a mesh in the own space of an object that stands at `transform`. */
export function mappingOf({ tile, turn, align }: Tiling, transform: Transform): Mapping {
  return { tile, turn, space: align === 'world' ? transform : compose(invert(frameOf(transform)), transform) }
}

/** It and all that it hangs from are without a role or an animation, so no game moves it through a texture that is fixed in the world. */
export function standsStill(level: Level, { id, owner, object }: Placed): boolean {
  return [owner, object.id, ...id.split('/')].every((one) =>
    lineageOf(level, one).every(({ role, animation }) => !role && !animation),
  )
}
