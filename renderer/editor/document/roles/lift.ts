import { ArrowUpDown } from 'lucide-react'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const lift: RoleLook<RoleOf<'lift'>> = {
  icon: ArrowUpDown,
  preset: thing('floor', [2, 0.2, 2], '#c08a3e'),
  idleFields: ({ moves }) => (moves === 'always' ? [] : ['pause']),
  turning: ({ moves }, name, on) =>
    moves === 'always'
      ? `${on ? 'start' : 'stop'} ${name}`
      : `send ${name} ${on ? 'to its last stop' : 'back'}`,
  startsOn: ({ moves }) => moves === 'always',
  response: ({ moves }, sourceReverses) => (moves === 'always' || sourceReverses ? 'turn' : 'step'),
  outOfHand: (role) =>
    (role.moves ?? 'when-used') === 'when-used'
      ? { role: { ...role, moves: 'when-told' }, verb: 'starts' }
      : undefined,
}
