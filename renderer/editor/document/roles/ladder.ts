import { createLucideIcon } from 'lucide-react'
import type { RoleLook, RoleOf } from './look.ts'

/** It has no preset: its entry in the Add menu is the tool that fits one to a wall. */
export const ladder: RoleLook<RoleOf<'ladder'>> = {
  icon: createLucideIcon('ladder', [['path', { d: 'M7 2v20M17 2v20M7 7h10M7 12h10M7 17h10', key: 'rungs' }]]),
}
