import { KeyRound } from 'lucide-react'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const item: RoleLook<RoleOf<'item'>> = {
  icon: KeyRound,
  preset: thing('floor', [0.3, 0.2, 0.2], '#f0b429', 0.3),
  named: (id) => ({ item: id }),
  // Shown again after being taken, it would be a second one.
  response: () => 'appear-once',
  gives: (role) => role.item,
}
