import { NO_SPAWN } from '../findings/spawn.ts'
import { error, warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

export const spawns: Rule = function* ({ level }) {
  const [first, ...others] = level.objects.filter(({ role }) => role?.type === 'spawn')
  if (!first) {
    const object = { id: 'spawn', role: { type: 'spawn' as const } }
    yield error({
      kind: 'bad-spawn',
      message: NO_SPAWN,
      fixes: [{ type: 'add', label: 'Add a spawn', object }],
    })
  }
  for (const { id } of others) {
    yield warning({
      kind: 'extra-spawn',
      message: `"${id}" is never used: the player starts at the first spawn, "${first.id}".`,
      ...placedAt(level, id),
      fixes: [{ type: 'remove', label: 'Remove it', ids: [id] }],
    })
  }
}
