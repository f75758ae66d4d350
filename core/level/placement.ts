import { compose, fromPose, IDENTITY, type Transform } from '../geometry/transform.ts'
import { mapReferences } from './references.ts'
import type { Level } from './schema/level.ts'
import type { Wire } from './schema/logic.ts'
import type { LevelObject } from './schema/object.ts'
import { listNode, type SchemaNode } from './schema/tree.ts'
import { childrenOf, findObject, lineageOf } from './structure.ts'

/** An object as it stands in the world, with groups and instances worked out. */
export interface Placed {
  /** Its own id, or `instance/member` for a member of an instance. */
  id: string
  /** The object in the level that it comes from, and that a click on it selects. */
  owner: string
  /** Its shape, role and look. Ignore the id and pose in here. */
  object: LevelObject
  transform: Transform
}

export function worldTransformOf(level: Level, id: string | undefined): Transform {
  const lineage = lineageOf(level, id).map(fromPose)
  return lineage.length > 0 ? lineage.reduce((inner, outer) => compose(outer, inner)) : IDENTITY
}

export function placeAll(level: Level): Placed[] {
  return level.objects.flatMap((object) => place(level, object))
}

/** The object itself and, for an instance, each of its members. Its children are placed separately. */
export function place(level: Level, object: LevelObject): Placed[] {
  const transform = worldTransformOf(level, object.id)
  if (object.instanceOf === undefined) return [{ id: object.id, owner: object.id, object, transform }]
  const members = membersOf(level, object, transform)
  return members.map((member) => ({
    ...member,
    object: pointWithin(members, member.object, listNode('objects')),
  }))
}

/** The level's wires, and for each instance a copy of those that start inside its source. */
export function placedWires(level: Level): Wire[] {
  const wires = level.wires ?? []
  const copies = level.objects
    .filter((object) => object.instanceOf !== undefined)
    .flatMap((instance) => {
      const members = membersOf(level, instance, IDENTITY)
      const inside = wires.filter(({ from }) => members.some((member) => member.object.id === from))
      return inside.map((wire) => pointWithin(members, wire, listNode('wires')))
    })
  return [...wires, ...copies]
}

function membersOf(level: Level, instance: LevelObject, at: Transform): Placed[] {
  function expand(object: LevelObject, id: string, transform: Transform): Placed[] {
    const source = findObject(level, object.instanceOf)
    return source ? withChildren(source, id, transform, id) : [{ id, owner: instance.id, object, transform }]
  }
  function withChildren(object: LevelObject, id: string, transform: Transform, prefix: string): Placed[] {
    const children = childrenOf(level, object.id).flatMap((childId) => findObject(level, childId) ?? [])
    return [
      ...expand(object, id, transform),
      ...children.flatMap((child) =>
        withChildren(child, `${prefix}/${child.id}`, compose(transform, fromPose(child)), prefix),
      ),
    ]
  }
  return expand(instance, instance.id, at)
}

/** A lever in an instance opens that instance's door, not the source's. */
function pointWithin<T>(members: Placed[], value: T, node: SchemaNode): T {
  const twin = (id: string): string => members.find((member) => member.object.id === id)?.id ?? id
  return mapReferences(value, ({ kind, target }) => (kind === 'object' ? twin(target) : target), node)
}
