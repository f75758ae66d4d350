import { place, type Placed } from '../../../../core/level/placement.ts'
import { isLamp, traitsOf } from '../../../../core/play/roles/roles.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { WireEvent } from '../../../../core/level/schema/logic.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { findObject, findObjects, lineageOf, structureOf } from '../../../../core/level/structure.ts'
import { handlerEventsOf } from '../../../../core/play/scripts/script-text.ts'
import type { EditorState } from '../editor.ts'

/** How an event reads where the object's role has no words of its own for it. */
const EVENT_WORDS: Record<WireEvent, string> = {
  start: 'the level starts',
  combine: 'items are combined',
  use: 'is used',
  enter: 'is stepped on',
  leave: 'is stepped off',
  pickup: 'is picked up',
  on: 'is turned on',
  off: 'is turned off',
  arrive: 'reaches a stop',
}

/** By its id in the level, or `instance/member`. */
export function findPlaced(level: Level, id: string | undefined): Placed | undefined {
  if (id === undefined) return undefined
  const owners = [...id.matchAll(/\/|$/g)].flatMap(({ index }) => findObject(level, id.slice(0, index)) ?? [])
  return owners.flatMap((owner) => place(level, owner)).find((placed) => placed.id === id)
}

/** An empty object that only marks a place. */
export function isMarker(level: Level, object: LevelObject): boolean {
  return !object.role && !object.shape && !isLamp(object) && !structureOf(level).children.has(object.id)
}

export function takesPart(level: Level, object: LevelObject): boolean {
  return object.role ? !traitsOf(object.role).cuts : isLamp(object) || isMarker(level, object)
}

/** Everything that a wire can start or end at. */
export function allParts(level: Level): Placed[] {
  const partsOf = (object: LevelObject): Placed[] =>
    place(level, object).filter((placed) => takesPart(level, placed.object))
  // A level built from a kit has thousands of instances, nearly all of plain prefabs.
  const { instances } = structureOf(level)
  const plain = new Set(
    [...instances].flatMap(([prefab, [first]]) =>
      findObjects(level, [first]).flatMap(partsOf).length > 0 ? [] : prefab,
    ),
  )
  return level.objects
    .filter((object) =>
      object.instanceOf === undefined ? takesPart(level, object) : !plain.has(object.instanceOf),
    )
    .flatMap(partsOf)
}

/** What a click on this means: a door's handle stands for the door. */
export function partOf(level: Level, placed: Placed): Placed | undefined {
  if (takesPart(level, placed.object)) return placed
  const above = [placed.object.parent, ...lineageOf(level, placed.owner).map(({ id }) => id)]
  return above.flatMap((id) => findPlaced(level, id) ?? []).find(({ object }) => takesPart(level, object))
}

/** The usual one first. With no object, those of the level itself. */
export function eventsFrom(object: LevelObject | undefined): WireEvent[] {
  return object ? handlerEventsOf(object) : ['start', 'combine']
}

export function eventWords(when: WireEvent, object: LevelObject | undefined): string {
  return traitsOf(object?.role).events[when] ?? EVENT_WORDS[when]
}

/** The level, but as it was before a drag that is moving its objects, which changes no wire. */
export function levelAtRest({ document: { level }, gestureStart }: EditorState): Level {
  const start = gestureStart?.document.level
  return start && start.objects !== level.objects && structureOf(start) === structureOf(level) ? start : level
}
