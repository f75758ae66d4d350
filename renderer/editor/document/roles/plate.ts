import { SquareArrowDown } from 'lucide-react'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const plate: RoleLook<RoleOf<'plate'>> = {
  icon: SquareArrowDown,
  preset: thing('floor', [1.2, 0.08, 1.2], '#7d8a99'),
  reverses: () => true,
  response: () => 'none',
  linkFrom: (role, id, { item }) =>
    item ? { role: { ...role, takes: item }, sentence: `${id} takes ${item}` } : undefined,
  needs: ({ takes }) => [{ verb: 'holds down', item: takes }],
}
