import { Gauge } from 'lucide-react'
import { symbolAt } from '../../../../core/level/dressing/dial.ts'
import { roleSchema } from '../../../../core/level/schema/roles.ts'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const dial: RoleLook<RoleOf<'dial'>> = {
  icon: Gauge,
  preset: { ...thing('wall', [0.5, 0.5, 0.1], '#e3cf9a', 0.15), fields: { positions: 6 } },
  response: () => 'step',
  positions(role) {
    const full = roleSchema.parse(role) as Required<typeof role>
    const names = Array.from({ length: full.positions }, (_, position) => symbolAt(full, position))
    return { names, start: full.start % full.positions }
  },
}
