import { RectangleEllipsis } from 'lucide-react'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const codeLock: RoleLook<RoleOf<'code-lock'>> = {
  icon: RectangleEllipsis,
  preset: { ...thing('wall', [0.35, 0.45, 0.1], '#46a58a', 0.2), fields: { code: '1234' } },
  response: () => 'none',
  linkFrom: (role, id, source) =>
    source.tells
      ? { role: { ...role, clue: source.id }, sentence: `${source.id} tells the code of ${id}` }
      : undefined,
  needs: ({ clue }) => [{ verb: 'tells the code of', from: clue }],
}
