import { compose, frameOf, IDENTITY, invert, type Transform } from '../../../core/geometry/transform.ts'
import { cutsThrough, isCut, isCuttable, loadCarve } from '../../../core/level/cuts.ts'
import type { Placed } from '../../../core/level/placement.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import { lightingSchema } from '../../../core/level/schema/lighting.ts'
import { castOf, parentOf, type Member } from '../../../core/play/bake/cast.ts'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import type { BakedProject } from '../../project/bake-project.ts'
import type { Share } from '../sizes.ts'
import { Draft } from './draft.ts'
import { puzzleExtras, thingExtras } from './extras.ts'
import { addLamp, addSun, type LightUnits } from './lights.ts'
import { cleanName } from './names.ts'
import { Physics, type Body } from './physics.ts'
import { posesOf } from './poses.ts'
import { Visuals } from './visuals.ts'
import { loadWebpToPng } from './webp.ts'

export interface Model {
  glb: Uint8Array
  /** For each buffer view, the asset that it is of. */
  sizes: Share[]
}

/**
 * Makes `level.glb`. Each object is a node that is placed and turned but never scaled, with its id in
 * its extras. Below it are its meshes, its physics shapes, its light and its child objects.
 *
 * Godot leaves a kinematic body behind when its parent moves. So a door, lift or crate is one body with the colliders
 * of all that it carries, and one that rides on another stands at the top of the scene.
 */
export async function writeModel(
  folder: string,
  level: Level,
  { baked, assets }: BakedProject,
  { keepWebp = false, lights = 'candela' }: { keepWebp?: boolean; lights?: LightUnits } = {},
): Promise<Model> {
  const { logic } = baked
  const { members } = castOf(level)
  const cuts = (members as Placed[]).filter(isCut)
  const things = new Map(logic.things.map((thing) => [thing.id, thing]))
  const spawn = logic.things.find(({ role }) => traitsOf(role).starts)
  const moves = ({ id }: Member): boolean => (things.get(id)?.track ?? things.get(id)?.box) !== undefined
  const family = familyOf(level, members)
  const draft = new Draft()
  // Many engines refuse the whole file for one WebP image.
  if (!keepWebp) draft.toPng = await loadWebpToPng()
  const visuals = new Visuals(draft, level, logic.animations)
  const physics = new Physics(draft, baked)
  await visuals.load(members, folder, assets)
  // Objects have the first claim on names.
  const names = members.map(({ id }) => draft.names.take(id))

  const riders: number[] = []

  async function addObjects(
    parent: string | undefined,
    within: Transform,
    carrier?: Body,
  ): Promise<number[]> {
    const nodes: number[] = []
    for (const member of family.get(parent) ?? []) {
      if (traitsOf(member.role).cuts && !family.has(member.id)) continue
      if (carrier && moves(member)) riders.push(await addObject(member, IDENTITY, undefined, { parent }))
      else nodes.push(await addObject(member, within, carrier))
      const frame = frameOf(member.transform)
      const stretch = compose(invert(frame), member.transform)
      nodes.push(
        ...visuals.fixedNodesOf(member, names[member.number], compose(invert(within), frame), stretch),
      )
    }
    return nodes
  }

  async function addObject(member: Member, within: Transform, carrier?: Body, extras = {}): Promise<number> {
    const { id, object, transform } = member
    const name = names[member.number]
    const thing = things.get(id)
    const frame = frameOf(transform)
    const stretch = compose(invert(frame), transform)
    const through = isCuttable(member) ? cutsThrough(member, cuts) : []
    const carved = isCuttable(member) && through.length > 0 ? (await loadCarve())(member, through) : undefined
    const meshes = visuals.nodesOf(member, name, stretch, carved)
    const standing = { member, name, frame, stretch, isCarved: carved !== undefined }
    const own: Body = { frame, colliders: [] }
    physics.addCollider(standing, carrier ?? own)
    const lamp = object.light ? [addLamp(draft, name, object.light, lights)] : []
    const below = await addObjects(id, frame, moves(member) ? own : carrier)
    const body = await physics.shapesOf(standing, own, moves(member))
    const children = meshes.concat(body.children, lamp, below)
    const isSpawn = thing !== undefined && thing === spawn
    return draft.add('nodes', {
      name,
      ...posesOf(compose(invert(within), frame))[0],
      children: children.length > 0 ? children : undefined,
      extensions: isSpawn ? draft.extend('OMI_spawn_point', {}) : body.extensions,
      extras: { id, ...extras, ...(thing && thingExtras(thing, logic)) },
    })
  }

  const lighting = lightingSchema.parse(level.lighting ?? {})
  const roots = (await addObjects(undefined, IDENTITY)).concat(riders)
  if (lighting.daylight * lighting.sunStrength > 0) roots.push(addSun(draft, lighting, lights))
  const extras = { ...puzzleExtras(logic), lighting, lights }
  return { glb: draft.toFile(roots, { name: cleanName(logic.name), extras }), sizes: draft.sizes }
}

/** By the id of their parent. A member of an instance has its parent in that instance. */
function familyOf(level: Level, members: Member[]): Map<string | undefined, Member[]> {
  const family = new Map<string | undefined, Member[]>()
  for (const member of members) {
    const parent = parentOf(level, member)
    if (!family.has(parent)) family.set(parent, [])
    family.get(parent)?.push(member)
  }
  return family
}
