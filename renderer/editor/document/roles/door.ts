import { DoorOpen } from 'lucide-react'
import { withFields } from '../../../../core/level/edits/objects.ts'
import { thing, type RoleLook, type RoleOf } from './look.ts'

export const door: RoleLook<RoleOf<'door'>> = {
  icon: DoorOpen,
  preset: thing('doorway', [1.5, 2.5, 0.2], '#8a5a36'),
  idleFields: ({ motion }) => (motion?.startsWith('hinge') ? [] : ['angle']),
  states: ['open', 'closed'],
  turning: (_, name, on) => `${on ? 'open' : 'close'} ${name}`,
  startsOn: ({ open }) => open === true,
  reverses: () => true,
  response: () => 'turn',
  outOfHand: (role) =>
    role.needs || role.open || role.byHand === false
      ? undefined
      : { role: { ...role, byHand: false }, verb: 'opens' },
  linkFrom: (role, id, { item }) =>
    item
      ? { role: withFields(role, { needs: item, byHand: undefined }), sentence: `${item} unlocks ${id}` }
      : undefined,
  needs: ({ needs }) => [{ verb: 'unlocks', item: needs }],
}
