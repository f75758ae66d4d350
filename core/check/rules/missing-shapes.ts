import { traitsOf } from '../../play/roles/roles.ts'
import { childrenOf } from '../../level/structure.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

export const missingShapes: Rule = function* ({ level }) {
  for (const { id, role, shape, instanceOf, light, sound } of level.objects) {
    const isEmpty = shape === undefined || (shape.type === 'painted' && shape.tiles.length === 0)
    if (!role || role.type === 'spawn' || !isEmpty || instanceOf !== undefined) continue
    // A volume is its own shape alone. Anything else may be made of its children.
    const { body } = traitsOf(role)
    if (body !== 'volume' && (childrenOf(level, id).length > 0 || light || sound)) continue
    const side = body === 'loose' ? 0.3 : 2
    yield warning({
      kind: 'missing-shape',
      message: `The ${role.type} "${id}" has no shape, so the player can never ${body === 'volume' ? 'enter' : 'meet'} it.`,
      ...placedAt(level, id),
      fixes: [
        {
          type: 'update',
          label: 'Give it a box',
          id,
          fields: { shape: { type: 'box', size: [side, side, side] } },
        },
      ],
    })
  }
}
