import { CircleDot } from 'lucide-react'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const socket: RoleLook<RoleOf<'socket'>> = {
  icon: CircleDot,
  preset: { ...thing('wall', [0.45, 0.45, 0.2], '#5f7fa8'), fields: { takes: '' } },
  startsOn: ({ filled }) => filled === true,
  reverses: ({ givesBack }) => givesBack !== false,
  response: () => 'none',
  linkFrom: (role, id, { item }) =>
    item ? { role: { ...role, takes: item }, sentence: `${id} takes ${item}` } : undefined,
  needs: ({ takes }) => [{ verb: 'fits', item: takes }],
}
