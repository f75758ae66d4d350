import { placeAll, placedWires, type Placed } from '../../level/placement.ts'
import type { Level } from '../../level/schema/level.ts'
import { dialogueSchema, wireSchema, type FullWire } from '../../level/schema/logic.ts'
import { findObject } from '../../level/structure.ts'
import { isGoal, roleSchema, type FullRole, type Role } from '../../level/schema/roles.ts'
import type { Traits } from '../roles/behaviour.ts'
import { behaviourOf, isLamp, traitsOf } from '../roles/roles.ts'

/** A placed object, and the part that it plays. */
export interface Member extends Placed {
  /** Its object number. */
  number: number
  role: FullRole | undefined
  /** A plain child of an item, say, is as loose as the item. */
  body: Traits['body']
  lamp: boolean
  /** The nearest thing among itself and its ancestors, and among its ancestors alone. */
  thing: Member | undefined
  parentThing: Member | undefined
  /** Whether it can move or vanish, and so cannot be in the static collision. */
  changes: boolean
  /** Nothing but a script could change it, so it still counts as static ground. */
  steady: boolean
}

export interface Cast {
  members: Member[]
  /** Parents before their children. */
  things: Member[]
  wires: FullWire[]
  /** The ids of objects that the player may be sent to. */
  destinations: Set<string>
  /** Scripts may refer to any thing. */
  scripted: boolean
}

/** Decides which objects are things, and what moves or vanishes with what. Only a level in a game has `entrances`. */
export function castOf(level: Level, entrances?: readonly string[]): Cast {
  const placed = placeAll(level)
  const wires = placedWires(level).map((wire) => wireSchema.parse(wire))
  const uses = usesOf(level, wires, placed, entrances)
  const roleOf = entrances ? fullRoleOf : rolesAlone(placed)
  const scripted = (level.scripts ?? []).length > 0
  const numbers = new Map(placed.map(({ id }, number) => [id, number]))
  const parentIds = placed.map((one) => parentOf(level, one))
  const parents = new Set(parentIds)
  const members = new Array<Member>(placed.length)
  const things: Member[] = []

  function castOne(number: number): Member {
    if (members[number]) return members[number]
    const { id, object } = placed[number]
    const parentNumber = numbers.get(parentIds[number] ?? '')
    const parent = parentNumber === undefined ? undefined : castOne(parentNumber)
    const role = object.role && roleOf(object.role)
    const lamp = isLamp(object)
    const isMarker = !object.shape && !parents.has(id)
    const isThing = role
      ? !traitsOf(role).cuts
      : lamp || isMarker || object.absent === true || object.required === true || uses.named.has(id)
    const unsteady =
      object.absent === true ||
      uses.shown.has(id) ||
      (uses.turned.has(id) && !behaviourOf({ role, lamp }).turn) ||
      traitsOf(role).changes === true ||
      parent?.steady === false
    const member: Member = {
      ...placed[number],
      number,
      role,
      body: !role && parent?.body === 'loose' ? 'loose' : traitsOf(role).body,
      lamp,
      thing: parent?.thing,
      parentThing: parent?.thing,
      changes: unsteady || parent?.changes === true || (scripted && isThing),
      steady: !unsteady,
    }
    if (isThing) things.push((member.thing = member))
    return (members[number] = member)
  }

  placed.forEach((_, number) => castOne(number))
  return { members, things, wires, destinations: uses.destinations, scripted }
}

function fullRoleOf(role: Role): FullRole {
  return roleSchema.parse(role)
}

/** Alone, a goal that leads to another level is a mere trigger, unless the level has no other kind. */
function rolesAlone(placed: Placed[]): (role: Role) => FullRole {
  const hasOwnGoal = placed.some(({ object: { role } }) => isGoal(role) && !role.leadsTo)
  return (role) => fullRoleOf(isGoal(role) ? { type: role.leadsTo && hasOwnGoal ? 'trigger' : 'goal' } : role)
}

/** The placed id of a placed object's parent. */
export function parentOf(level: Level, { id, owner, object }: Placed): string | undefined {
  if (id === owner) return findObject(level, owner)?.parent
  const inside = object.parent !== id && object.parent?.startsWith(`${owner}/`)
  return inside ? object.parent : owner
}

type Uses = Record<'named' | 'shown' | 'turned' | 'destinations', Set<string>>

function usesOf(level: Level, wires: FullWire[], placed: Placed[], entrances: readonly string[] = []): Uses {
  const uses: Uses = {
    named: new Set(),
    shown: new Set(),
    turned: new Set(),
    destinations: new Set(entrances),
  }
  const choices = (level.dialogues ?? []).flatMap((dialogue) => dialogueSchema.parse(dialogue).choices)
  for (const { from, when } of wires) if (from !== undefined && when === 'use') uses.named.add(from)
  for (const { allOf, anyOf, do: actions } of [...wires, ...choices]) {
    // A clip is for the eye, and must not change what moves with what.
    for (const part of [...allOf, ...anyOf, ...actions])
      if ('object' in part && part.type !== 'animate') uses.named.add(part.object)
    for (const action of actions) {
      if (action.type === 'show' || action.type === 'hide') uses.shown.add(action.object)
      if (action.type === 'open' || action.type === 'close' || action.type === 'toggle')
        uses.turned.add(action.object)
      if (action.type === 'safe-point') uses.destinations.add(action.object)
      if (action.type === 'teleport') uses.destinations.add(action.to)
      if (action.type === 'sound' && action.at !== undefined) uses.named.add(action.at)
    }
  }
  for (const { object } of placed) {
    const role = object.role && roleSchema.parse(object.role)
    const to = role && behaviourOf({ role, lamp: false }).leadsTo?.(role)
    if (to !== undefined) uses.destinations.add(to)
  }
  for (const id of uses.destinations) uses.named.add(id)
  return uses
}
