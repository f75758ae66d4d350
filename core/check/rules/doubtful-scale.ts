import { length } from '../../geometry/vec3.ts'
import { worldTransformOf } from '../../level/placement.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

/** A designer who has chosen a unit, or scaled the mesh, has already seen to it. */
export const doubtfulScale: Rule = function* ({ level }, { assets }) {
  for (const [source, { suggestion }] of assets) {
    if (!suggestion || level.assets?.some((asset) => asset.source === source && asset.unit)) continue
    const user = level.objects.find(({ shape }) => shape?.type === 'mesh' && shape.source === source)
    if (!user || Math.abs(length(worldTransformOf(level, user.id).y) - 1) > 0.5) continue
    yield warning({
      kind: 'doubtful-scale',
      message: `"${source}" may be at the wrong scale. ${suggestion.reason}`,
      ...placedAt(level, user.id),
      fixes: [{ type: 'set-unit', label: `Read it in ${suggestion.unit}`, source, unit: suggestion.unit }],
    })
  }
}
