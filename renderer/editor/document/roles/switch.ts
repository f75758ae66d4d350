import { ToggleRight } from 'lucide-react'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const lever: RoleLook<RoleOf<'switch'>> = {
  icon: ToggleRight,
  preset: thing('wall', [0.3, 0.45, 0.15], '#d9534f', 0.2),
  startsOn: ({ on }) => on === true,
  reverses: ({ once }) => !once,
  response: () => 'turn',
}
