import { clipsOf } from '../../level/asset.ts'
import { placeAll } from '../../level/placement.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

/** A clip is often renamed in the modelling program, and would then silently not play. */
export const missingClips: Rule = function* ({ level }, { assets }) {
  const { objects, wires = [], dialogues = [] } = level
  const actions = [...wires, ...dialogues.flatMap(({ choices = [] }) => choices)].flatMap(
    (one) => one.do ?? [],
  )
  const wanted: [string, LevelObject | undefined, string | undefined][] = []
  for (const object of objects) {
    const { id, animation } = object
    if (animation)
      for (const clip of [animation.loop, animation.on, animation.off]) wanted.push([id, object, clip])
  }
  const played = actions.filter((action) => action.type === 'animate')
  const placed = new Map(played.length > 0 ? placeAll(level).map(({ id, object }) => [id, object]) : [])
  for (const { object: id, clip } of played) wanted.push([id, placed.get(id), clip])

  for (const [id, object, clip] of wanted) {
    if (!object || !clip) continue
    const mesh = object.shape?.type === 'mesh' ? object.shape : undefined
    const info = mesh && assets.get(mesh.source)
    if (mesh && !info) continue
    const names = clipsOf(info, mesh?.node).map(({ name }) => `"${name}"`)
    if (names.includes(`"${clip}"`)) continue
    const offer = names.length > 0 ? `It has ${names.join(', ')}.` : 'Clips come with a glTF mesh.'
    yield warning({
      kind: 'broken-reference',
      message: `"${id}" has no animation clip "${clip}". ${offer}`,
      ...placedAt(level, id),
    })
  }
}
