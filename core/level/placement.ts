import { compose, fromPose, IDENTITY, type Transform } from '../geometry/transform.ts'
import { mapPaths, ownerOf } from './member-paths.ts'
import { mapReferences } from './references.ts'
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
  return membersOf(level, object, transform)
}

/** The level's wires, and for each instance a copy of those that start inside its source. */
export function placedWires(level: Level): Wire[] {
  const instances = level.objects.filter((object) => object.instanceOf !== undefined)
  return [...(level.wires ?? []), ...copiedWires(level, instances)]
}

export function copiedWires(level: Level, instances: LevelObject[]): Wire[] {
  const wires = level.wires ?? []
  const starts = wires.map(({ from }) => lineageOf(level, ownerOf(level, from)).map(({ id }) => id))
  return instances.flatMap((instance) => {
    const { members, scopes } = expand(level, instance, IDENTITY)
    if (!level.separateNested) {
      const firsts = firstCopies(members)
      const inside = wires.filter(({ from }) => from !== undefined && firsts.has(from))
      return inside.map((wire) => pointAtFirst(firsts, wire, listNode('wires')))
    }
    return wires.flatMap((wire, index) =>
      scopes
        .filter(([{ source }]) => starts[index].includes(source))
        .map((scope) => pointWithin(level, scope, wire, listNode('wires'))),
    )
  })
}

/** The copy of a source that something is in, then the copy that holds that one, and so on out. */
type Scope = { source: string; id: string }[]

/** Its `object` is the source's own, and still refers to the source's parts. */
interface Member extends Omit<Placed, 'owner'> {
  scope: Scope
  parent: string | undefined
}

function membersOf(level: Level, instance: LevelObject, at: Transform): Placed[] {
  const { members } = expand(level, instance, at)
  const firsts = level.separateNested ? undefined : firstCopies(members)
  function twinOf({ object, scope, parent }: Member): LevelObject {
    if (firsts) return pointAtFirst(firsts, object, listNode('objects'))
    const twin = pointWithin(level, scope, object, listNode('objects'))
    return parent ? { ...twin, parent } : twin
  }
  return members.map((one) => ({
    id: one.id,
    owner: instance.id,
    object: twinOf(one),
    transform: one.transform,
  }))
}

function expand(level: Level, instance: LevelObject, at: Transform): { members: Member[]; scopes: Scope[] } {
  const members: Member[] = []
  const scopes: Scope[] = []

  function add(object: LevelObject, id: string, transform: Transform, scope: Scope, parent?: string): void {
    const source = findObject(level, object.instanceOf)
    if (!source) return void members.push({ id, object, transform, scope, parent })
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

// Without `separateNested`, a name inside an instance means the first copy of that object anywhere in it, and
// a member's path is not followed. Levels of release 0.1.0 play so. It differs only for prefabs inside prefabs.

function firstCopies(members: Member[]): Map<string, string> {
  return new Map(members.toReversed().map(({ id, object }) => [object.id, id]))
}

function pointAtFirst<T>(firsts: Map<string, string>, value: T, node: SchemaNode): T {
  return mapReferences(
    value,
    ({ kind, target }) => (kind === 'object' ? (firsts.get(target) ?? target) : target),
    node,
  )
}
