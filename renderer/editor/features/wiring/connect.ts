import { updateObjects } from '../../../../core/level/edits/objects.ts'
import type { Placed } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { VariableValue, Wire, WireAction } from '../../../../core/level/schema/logic.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import type { Role } from '../../../../core/level/schema/roles.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { isLamp } from '../../../../core/play/roles/roles.ts'
import type { FieldLink } from '../../document/roles/look.ts'
import { roleLook } from '../../document/roles/roles.ts'
import { eventsFrom, isMarker, takesPart } from '../../document/wires/parts.ts'
import { describeActions, describeConditions, describeWire } from '../../document/wires/sentences.ts'
import { combinationOn, settingOf, withCombination, type Setting } from './combination.ts'
import { targetOf, wiresOf } from './links.ts'

export type Connection = { sentences: string[]; apply: (level: Level) => Level } | { refusal: string }

/** What a target does when its source fires, and what undoes that. */
interface Response {
  act: WireAction
  undo?: WireAction
  /** It has to be out of the game at first, for its coming to mean anything. */
  appears?: boolean
  /** It must happen only the first time. */
  once?: boolean
}

/** Why no wire can start at this, if so. */
export function findSourceFault(level: Level, { id, object }: Placed): string | undefined {
  if (eventsFrom(object).length > 0 || (object.role && roleLook(object.role).tells)) return undefined
  return object.role || takesPart(level, object)
    ? `Nothing ever happens to ${id}, so no wire can start at it.`
    : sceneryFault(id)
}

/** The wire that a designer most likely means by pointing at one object and then another. From a dial, it is a combination of `dials`. */
export function connect(level: Level, from: Placed, to: Placed, dials?: Setting[]): Connection {
  const refusal = findSourceFault(level, from)
  if (refusal !== undefined) return { refusal }
  if (from.id === to.id) return { refusal: `Now choose what ${from.id} acts on.` }
  return linkByField(level, from, to) ?? linkByWires(level, from, to, dials ?? [settingOf(from) ?? []].flat())
}

function sceneryFault(id: string): string {
  return `${id} is plain scenery. To wire it, give it a role, such as Prop.`
}

/** Some pairs need no wire, since one's role has a field for the other. */
function linkByField(level: Level, from: Placed, to: Placed): Connection | undefined {
  const [source, target] = [from.object.role, to.object.role]

  function setting(holder: Placed, { role, sentence }: FieldLink<Role>): Connection {
    if (JSON.stringify(role) === JSON.stringify(holder.object.role))
      return { refusal: `Already so: ${sentence}.` }
    if (findObject(level, holder.owner)?.instanceOf !== undefined)
      return { refusal: `${holder.id} follows a prefab. Link that, or unpack this one first.` }
    return {
      sentences: [sentence],
      apply: (now) => updateObjects(now, [holder.id], (object) => ({ ...object, role })),
    }
  }

  if (!source) return undefined
  const look = roleLook(source)
  const outward = look.linkTo?.(source, from.id, to.id)
  if (outward) return setting(from, outward)
  const offer = { id: from.id, item: look.gives?.(source), tells: look.tells === true }
  const inward = target && roleLook(target).linkFrom?.(target, to.id, offer)
  return inward && setting(to, inward)
}

function linkByWires(level: Level, from: Placed, to: Placed, dials: Setting[]): Connection {
  if (eventsFrom(from.object).length === 0)
    return { refusal: `${from.id} can only be the clue of a code lock.` }
  if (!takesPart(level, to.object)) return { refusal: sceneryFault(to.id) }
  const reverses = hasTwoStates(from.object)
  const response = responseOf(level, to, reverses)
  if (!response) return { refusal: `${to.id} answers only to the player. Start the wire at it instead.` }
  const existing = wiresOf(level)
  const combination = combinationOn(level, to.id)
  const joins =
    combination.wires.length > 0 &&
    dials.some(
      ({ object, stop }) => !combination.settings.some((had) => had.object === object && had.stop === stop),
    )
  if (
    !joins &&
    existing.some((wire) => wire.from === from.id && wire.do?.some((action) => targetOf(action) === to.id))
  )
    return { refusal: `${from.id} is already wired to ${to.id}. Change how in the inspector.` }

  // The source's first change is the one that acts, so a lever that starts on opens a door by being turned off.
  const [usual] = eventsFrom(from.object)
  const [fires, resets] =
    usual === 'on' && startsOn(from.object) ? (['off', 'on'] as const) : [usual, 'off' as const]
  const wires: Wire[] = [{ from: from.id, when: fires, do: [response.act] }]
  if (fires === 'arrive') wires[0].stop = 1
  const once = response.once ? latchFor(level, to.id) : undefined
  if (once) {
    wires[0].allOf = [{ type: 'variable', variable: once.id, value: false }]
    wires[0].do = [response.act, { type: 'set', variable: once.id, value: true }]
  }
  if (reverses && response.undo) wires.push({ from: from.id, when: resets, do: [response.undo] })

  const isOwn = findObject(level, to.id)?.instanceOf === undefined && to.id === to.owner
  const startsOut = response.appears === true && !to.object.absent
  const hidesAtStart: WireAction = { type: isLamp(to.object) ? 'close' : 'hide', object: to.id }
  const leavesByField = startsOut && isOwn && !isLamp(to.object)
  if (startsOut && !leavesByField) wires.push({ when: 'start', do: [hidesAtStart] })
  const wired = isOwn && !leavesByField && !to.object.absent ? takenOutOfHand(to.object.role) : undefined

  const [first, ...others] = wires
  const addFirst = (now: Level): Level =>
    dials.length > 0
      ? withCombination(now, to.id, dials, { allOf: first.allOf, do: first.do })
      : addWire(now, first)
  const sentences = wires.map((wire) => describeWire(level, wire))
  if (dials.length > 0) {
    const [made] = combinationOn(addFirst(level), to.id).wires
    sentences[0] = `${describeConditions(level, made).replace('if', 'When')} → ${describeActions(level, made)}`
  }
  if (leavesByField) sentences.push(`${to.id} starts absent`)
  if (wired) sentences.push(`${to.id} no longer ${wired.verb} by hand`)
  const changes = leavesByField ? { absent: true } : wired ? { role: wired.role } : {}
  return {
    sentences,
    apply(now) {
      const isNew = once && !now.variables?.includes(once)
      const declared = isNew ? { ...now, variables: [...(now.variables ?? []), once] } : now
      return updateObjects(others.reduce(addWire, addFirst(declared)), [to.id], (object) => ({
        ...object,
        ...changes,
      }))
    },
  }
}

/** A door or lift that the player could simply work would make the wire pointless. */
function takenOutOfHand(role: Role | undefined): { role: Role; verb: string } | undefined {
  return role && roleLook(role).outOfHand?.(role)
}

/** The variable that says whether this item has been shown. */
function latchFor({ variables }: Level, id: string): { id: string; value: VariableValue } {
  const name = `${id.slice(0, 180)}-shown`
  return variables?.find((variable) => variable.id === name) ?? { id: name, value: false }
}

function hasTwoStates(object: LevelObject): boolean {
  const { role } = object
  return role ? roleLook(role).reverses?.(role) === true : isLamp(object)
}

function startsOn({ role }: LevelObject): boolean {
  return role !== undefined && roleLook(role).startsOn?.(role) === true
}

function responseOf(level: Level, { id, object }: Placed, reverses: boolean): Response | undefined {
  const pair = (act: 'open' | 'close' | 'show' | 'hide', undo: typeof act): Response => ({
    act: { type: act, object: id },
    undo: { type: undo, object: id },
  })
  const { role } = object
  const usual = isMarker(level, object) ? 'teleport' : 'appear'
  const kind = (role && roleLook(role).response?.(role, reverses)) ?? usual
  if (kind === 'appear-once') return { act: { type: 'show', object: id }, appears: true, once: true }
  if (object.absent) return pair('show', 'hide')
  if (isLamp(object)) return { ...pair('open', 'close'), appears: true }
  switch (kind) {
    case 'turn':
      return startsOn(object) ? pair('close', 'open') : pair('open', 'close')
    case 'step':
      return { act: { type: 'move', object: id } }
    case 'teleport':
      return { act: { type: 'teleport', to: id } }
    case 'safe-point':
      return { act: { type: 'safe-point', object: id } }
    case 'vanish':
      return pair('hide', 'show')
    case 'appear':
      return { ...pair('show', 'hide'), appears: true }
    case 'none':
      return undefined
  }
}

/** Joins a plain wire for the same event, if there is one, so that a lever with three doors is still two sentences. */
function addWire(level: Level, added: Wire): Level {
  const wires = level.wires ?? []
  const index = wires.findIndex(
    (wire) =>
      wire.from === added.from &&
      wire.when === added.when &&
      wire.stop === added.stop &&
      [wire, added].every((one) => !(one.with || one.delay || one.allOf?.length || one.anyOf?.length)),
  )
  if (index < 0) return { ...level, wires: [...wires, added] }
  const old = wires[index].do ?? []
  const fresh = (added.do ?? []).filter(
    (action) => !old.some((one) => JSON.stringify(one) === JSON.stringify(action)),
  )
  return { ...level, wires: wires.with(index, { ...wires[index], do: [...old, ...fresh] }) }
}
