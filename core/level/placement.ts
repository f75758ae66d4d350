import { compose, fromPose, IDENTITY, type Transform } from '../geometry/transform.ts'
import { mapPaths, ownerOf } from './member-paths.ts'
import type { Level } from './schema/level.ts'
import type { Wire } from './schema/logic.ts'
import type { LevelObject } from './schema/object.ts'
import { listNode, type SchemaNode } from './schema/tree.ts'
import { childrenOf, findObject, findObjects, isWithin, lineageOf } from './structure.ts'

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
  return expand(level, object, transform).members
}

/** The level's wires, and for each instance a copy of those that start inside its source. */
export function placedWires(level: Level): Wire[] {
  const wires = level.wires ?? []
  const starts = wires.map(({ from }) => lineageOf(level, ownerOf(level, from)).map(({ id }) => id))
  const copies = level.objects
    .filter((object) => object.instanceOf !== undefined)
    .flatMap((instance) => {
      const { scopes } = expand(level, instance, IDENTITY)
      return wires.flatMap((wire, index) =>
        scopes
          .filter(([{ source }]) => starts[index].includes(source))
          .map((scope) => pointWithin(level, scope, wire, listNode('wires'))),
      )
    })
  return [...wires, ...copies]
}

/** The copy of a source that something is in, then the copy that holds that one, and so on out. */
type Scope = { source: string; id: string }[]

function expand(level: Level, instance: LevelObject, at: Transform): { members: Placed[]; scopes: Scope[] } {
  const members: Placed[] = []
  const scopes: Scope[] = []

  function add(object: LevelObject, id: string, transform: Transform, scope: Scope, parent?: string): void {
    const source = findObject(level, object.instanceOf)
    if (!source) {
      const twin = pointWithin(level, scope, object, listNode('objects'))
      members.push({ id, owner: instance.id, object: parent ? { ...twin, parent } : twin, transform })
      return
    }
    const inner = [{ source: source.id, id }, ...scope]
    scopes.push(inner)
    addWithChildren(source, id, transform, inner, parent)
  }

  function addWithChildren(...[object, id, transform, scope, parent]: Parameters<typeof add>): void {
    add(object, id, transform, scope, parent)
    for (const child of findObjects(level, childrenOf(level, object.id)))
      addWithChildren(child, `${scope[0].id}/${child.id}`, compose(transform, fromPose(child)), scope, id)
  }

  add(instance, instance.id, at, [])
  return { members, scopes }
}

/** A lever in an instance opens that instance's door, not the source's. */
function pointWithin<T>(level: Level, scope: Scope, value: T, node: SchemaNode): T {
  function twin(ids: string[]): string[] {
    const copy = scope.find(({ source }) => isWithin(level, ids[0], source))
    return copy ? [copy.id, ...(ids[0] === copy.source ? ids.slice(1) : ids)] : ids
  }
  return mapPaths(level, value, twin, node)
}
