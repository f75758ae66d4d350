import type { Level } from '../schema/level.ts'
import type { Material } from '../schema/material.ts'
import { isSame, updateObjects, withFields } from './objects.ts'

/** Every face of these objects gets the material. An empty one is the same as none. */
export function paintObjects(level: Level, ids: Iterable<string>, material: Material): Level {
  return updateObjects(level, ids, (object) =>
    withFields(object, { material: isSame(material, {}) ? undefined : material, faces: undefined }),
  )
}

/** Without a material, or with its object's own, the face follows its object again. */
export function paintFace(level: Level, id: string, name: string, material: Material | undefined): Level {
  return updateObjects(level, [id], (object) => {
    const faces = (object.faces ?? []).filter((face) => face.name !== name)
    if (material && !isSame(material, object.material ?? {})) faces.push({ name, material })
    faces.sort((a, b) => (a.name < b.name ? -1 : 1))
    return withFields(object, { faces: faces.length > 0 ? faces : undefined })
  })
}
