import type { Face } from './parse.ts'

export type Liquid = 'water' | 'slime' | 'lava'

/** What a brush is made of. `nothing` is a trigger, or a hint for Quake's compilers. */
export type Contents = 'solid' | 'clip' | 'nothing' | Liquid

const FLAGS: [number, Contents][] = [
  [0x8, 'lava'],
  [0x10, 'slime'],
  [0x20, 'water'],
  [0x10000, 'clip'],
]

/** Without its folder, as in "e1u1/clip". */
const plainName = (texture: string): string => texture.slice(texture.lastIndexOf('/') + 1).toLowerCase()

function contentsOfFace({ texture, contents }: Face): Contents {
  const name = plainName(texture)
  if (/^(player_?|full_?)?clip$/.test(name)) return 'clip'
  if (/^((aaa)?trigger|hint(skip)?|origin|(area|cluster)portal|(monster|weap|bot)_?clip)$/.test(name))
    return 'nothing'
  if (/^[*!]|^liquids\//i.test(texture))
    return /lava/.test(name) ? 'lava' : /slime|acid/.test(name) ? 'slime' : 'water'
  return FLAGS.find(([flag]) => contents & flag)?.[1] ?? 'solid'
}

/** Faces that are never drawn have no say. One ordinary face makes a brush solid, so that no wall is lost. */
export function contentsOf(faces: Face[]): Contents {
  const kinds = faces.filter(({ texture }) => !isFiller(plainName(texture))).map(contentsOfFace)
  if (kinds.length === 0) return 'clip'
  return kinds.includes('solid') ? 'solid' : kinds[0]
}

/** The sky is solid but not drawn, so that a level can be seen into, and the editor's sky seen from it. */
export function isDrawn(face: Face): boolean {
  const name = plainName(face.texture)
  const isSky = name.startsWith('sky') || /^skies\//i.test(face.texture)
  const isTool = ['clip', 'nothing'].includes(contentsOfFace(face))
  return !isSky && !isTool && !isFiller(name) && !/^[*!].*skip$/.test(name)
}

function isFiller(name: string): boolean {
  return /^(skip|nodraw|null|caulk)$/.test(name)
}
