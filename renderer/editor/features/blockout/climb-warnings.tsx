import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { climbWarning } from '../../../../core/level/shapes/climbing.ts'
import { useLevel } from '../../document/editor-context.ts'

const MOST_SHOWN = 5

export function ClimbWarnings({ objects }: { objects: LevelObject[] }): ReactNode {
  const level = useLevel()
  const player = playerOf(level)
  const warnings = objects.flatMap(({ id, shape }) => {
    const text = climbWarning(shape, worldTransformOf(level, id), player)
    return text === undefined ? [] : { id, text }
  })
  return warnings.slice(0, MOST_SHOWN).map(({ id, text }) => (
    <p key={id} className="row warning" role="status" style={{ padding: '6px 10px', alignItems: 'start' }}>
      <TriangleAlert />
      {objects.length > 1 ? `${id}: ${text}` : text}
    </p>
  ))
}
