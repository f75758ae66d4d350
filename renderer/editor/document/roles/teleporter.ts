import { Orbit } from 'lucide-react'
import { volume, type RoleLook, type RoleOf } from './look.ts'

export const teleporter: RoleLook<RoleOf<'teleporter'>> = {
  icon: Orbit,
  preset: { ...volume('puzzle', [1.2, 2, 1.2]), fields: { to: '' } },
  linkTo: (role, id, to) => ({ role: { ...role, to }, sentence: `${id} leads to ${to}` }),
  needs: ({ to }) => [{ verb: 'leads to', to }],
}
