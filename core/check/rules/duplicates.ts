import { childrenOf } from '../../level/structure.ts'
import { append } from '../append.ts'
import { warning } from '../report.ts'
import { perObject, placedAt, type Rule } from './rule.ts'

const likenessOf = perObject(
  ({
    parent,
    instanceOf,
    position = [0, 0, 0],
    rotation = [0, 0, 0],
    scale = [1, 1, 1],
    shape,
    role,
    light,
    sound,
    absent = false,
  }) =>
    (shape ?? instanceOf ?? light ?? sound) === undefined
      ? undefined
      : JSON.stringify([position, parent, instanceOf, rotation, scale, shape, role, light, sound, absent]),
)

/** Two of a thing in one place flicker, and are usually a paste that was never moved. */
export const duplicates: Rule = function* ({ level }) {
  const firsts = new Map<string, string>()
  const copies = new Map<string, string[]>()
  for (const object of level.objects) {
    const likeness = likenessOf(object)
    if (likeness === undefined) continue
    const first = firsts.get(likeness)
    if (first === undefined) firsts.set(likeness, object.id)
    else if (childrenOf(level, object.id).length === 0) append(copies, first, object.id)
  }
  for (const [first, ids] of copies) {
    const which =
      ids.length === 1
        ? `"${ids[0]}" is an exact copy`
        : `"${ids[0]}" and ${ids.length - 1} more are exact copies`
    yield warning({
      kind: 'duplicate',
      message: `${which} of "${first}", in the same place.`,
      position: placedAt(level, first).position,
      objects: [...ids, first],
      fixes: [{ type: 'remove', label: ids.length === 1 ? 'Remove the copy' : 'Remove the copies', ids }],
    })
  }
}
