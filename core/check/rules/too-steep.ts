import { atan2Degrees } from '../../geometry/trig.ts'
import { length } from '../../geometry/vec3.ts'
import { worldTransformOf } from '../../level/placement.ts'
import { playerOf } from '../../level/schema/level.ts'
import { BUTTRESS, climbWarning } from '../../level/shapes/climbing.ts'
import { stepCount } from '../../level/shapes/stairs.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

export const tooSteep: Rule = function* ({ level }) {
  const player = playerOf(level)
  const { stepHeight, maxSlope } = player
  for (const { id, shape, role, collision } of level.objects) {
    if (role || collision === 'none') continue
    if (shape?.type === 'spiral-stairs' && stepHeight > 0) {
      const reason = climbWarning(shape, worldTransformOf(level, id), player)
      if (reason)
        yield warning({
          kind: 'too-steep',
          message: `The spiral stairs "${id}" are hard or impossible to climb. ${reason}`,
          ...placedAt(level, id),
        })
    }
    if (shape?.type !== 'stairs' && shape?.type !== 'ramp') continue
    const { y, z } = worldTransformOf(level, id)
    if (y.y < 0.999 * length(y)) continue
    const [rise, run] = [shape.size[1] * length(y), shape.size[2] * length(z)]
    const slope = atan2Degrees(rise, run)
    if (shape.type === 'ramp' && slope > maxSlope + 0.1 && slope < BUTTRESS) {
      const message = `The ramp "${id}" rises at ${slope.toFixed(0)}°, and the player can walk up ${maxSlope}° at most.`
      yield warning({ kind: 'too-steep', message, ...placedAt(level, id) })
    }
    if (shape.type === 'stairs' && stepHeight > 0 && rise / stepCount(shape) > stepHeight + 0.002) {
      const steps = Math.min(500, Math.ceil(rise / (stepHeight * 0.75)))
      yield warning({
        kind: 'too-steep',
        message: `Each step of "${id}" is ${(rise / stepCount(shape)).toFixed(2)} m high, and the player can step up ${stepHeight} m at most.`,
        ...placedAt(level, id),
        fixes: [
          { type: 'update', label: `Make it ${steps} steps`, id, fields: { shape: { ...shape, steps } } },
        ],
      })
    }
  }
}
