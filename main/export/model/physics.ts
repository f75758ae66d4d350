import { boundsOf, centreOf, sizeOf, type Bounds } from '../../../core/geometry/bounds.ts'
import {
  compose,
  fromPose,
  IDENTITY,
  invert,
  transformPoint,
  type Transform,
} from '../../../core/geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { toTriple, vec3, type Triple, type Vec3 } from '../../../core/geometry/vec3.ts'
import { paintedSchema, tileBounds } from '../../../core/level/shapes/painted.ts'
import { isConvex } from '../../../core/level/shapes/shapes.ts'
import type { Member } from '../../../core/play/bake/cast.ts'
import { connectedMeshes } from '../../../core/level/connected.ts'
import { boxRound } from '../../../core/play/bake/pieces.ts'
import type { BakedLevel } from '../../../core/play/baked.ts'
import { gather } from '../../import/mesh/gather.ts'
import { hullOf } from '../../import/mesh/hull.ts'
import { weld } from '../../import/mesh/weld.ts'
import type { Draft } from './draft.ts'
import { formKey, tidy } from './poses.ts'
import { encloses, isBox, withBackFaces } from './solidity.ts'

const COLLIDERS = 'Colliders and volumes'
const BODY = 'OMI_physics_body'

/** An object, its node's name and place in the world, and the map from its own space to that node's. */
export interface Standing {
  member: Member
  name: string
  frame: Transform
  stretch: Transform
  isCarved: boolean
}

/** A shape is about its own centre, where 32 bits keep the most. */
interface Shape {
  shape: number
  centre: Triple
}

/** A node with a `motion`. Engines take only its own children for its colliders. */
export interface Body {
  frame: Transform
  colliders: number[]
}

/** A collider in its node's space, as all objects of one form have it. */
interface Form {
  /** Only if it is closed and faces out. */
  closed?: { mesh: TriangleMesh; bounds: Bounds }
  /** As an engine would fill it, and as triangles that stop the player from both sides. */
  filled?: Shape
  hollow?: Shape
}

/** Colliders and volumes as OMI physics. The colliders are the baked triangles, which are the ones that were checked. */
export class Physics {
  private readonly draft: Draft
  /** By object number. */
  private readonly colliders = new Map<number, () => TriangleMesh>()
  private readonly zones = new Map<string, TriangleMesh[]>()
  private readonly forms = new Map<string, Form>()
  /** Where the player may be put, which is the only way into a closed shape. */
  private readonly arrivals: Vec3[]
  private readonly boxes = new Map<string, number>()

  constructor(draft: Draft, baked: BakedLevel) {
    this.draft = draft
    const { collision, meshes, logic } = baked
    for (let first = 0, end = 0; first < collision.objects.length; first = end) {
      while (collision.objects[end] === collision.objects[first]) end++
      const indices = collision.indices.subarray(first * 3, end * 3)
      this.colliders.set(collision.objects[first], () => usedPart({ ...collision, indices }))
    }
    for (const { object, mesh } of logic.solids) this.colliders.set(object, () => meshes[mesh])
    for (const { thing, mesh } of logic.zones) {
      const { id } = logic.things[thing]
      this.zones.set(id, [...(this.zones.get(id) ?? []), meshes[mesh]])
    }
    const markers = logic.things.filter(
      ({ objects }) => !objects.some((object) => this.colliders.has(object)),
    )
    this.arrivals = [
      ...markers.map(({ arrival }) => arrival),
      ...logic.patches.map(({ point }) => point),
    ].map(({ position: [x, y, z] }) => vec3(x, y + logic.player.height / 2, z))
  }

  /** Adds an object's collider, if it has one, to its own body or to that of the door or lift which carries it. */
  addCollider(standing: Standing, body: Body): void {
    this.draft.account = COLLIDERS
    const shape = this.colliderOf(standing)
    if (!shape) return
    const place = compose(invert(body.frame), standing.frame)
    body.colliders.push(this.addShapeNode(standing, 'collider', shape, place))
  }

  /** The child nodes that hold an object's shapes, and the extension for its own node. */
  async shapesOf(
    standing: Standing,
    { colliders }: Body,
    moves: boolean,
  ): Promise<{ children: number[]; extensions?: object }> {
    const { draft } = this
    draft.account = COLLIDERS
    const nodes = await this.triggersOf(standing)
    const trigger = nodes.length > 0 ? draft.extend(BODY, { trigger: { nodes } }) : undefined
    if (colliders.length === 0) return { children: nodes, extensions: trigger }
    // A plate is both, and one node cannot be.
    const top = trigger && {
      name: draft.names.take(`${standing.name}_top`),
      children: nodes,
      extensions: trigger,
    }
    return {
      children: top ? [...colliders, draft.add('nodes', top)] : colliders,
      extensions: draft.extend(BODY, { motion: { type: moves ? 'kinematic' : 'static' } }),
    }
  }

  private colliderOf({ member, frame, stretch, isCarved }: Standing): Shape | undefined {
    const load = this.colliders.get(member.number)
    if (!load) return undefined
    const { shape, collision = 'mesh' } = member.object
    const toLocal = invert(frame)
    let loaded: TriangleMesh | undefined
    const local = (): TriangleMesh => (loaded ??= weld(transformMesh(toLocal, load())))
    const key = JSON.stringify(isCarved ? member.id : [formKey(shape, stretch), collision])
    // Our own shapes are closed. An imported mesh may be open or inside out anywhere.
    const form: Form = this.forms.get(key) ?? {
      closed:
        shape?.type !== 'mesh' || isBox(local())
          ? { mesh: local(), bounds: boundsOf(local().positions) }
          : undefined,
    }
    this.forms.set(key, form)
    const { closed } = form
    if (!closed || this.arrivals.some((point) => holds(closed, transformPoint(toLocal, point))))
      return (form.hollow ??= this.addShape(withBackFaces(local()), 'trimesh'))
    return (form.filled ??= this.addShape(closed.mesh, !isCarved && isConvex(shape) ? 'convex' : 'trimesh'))
  }

  /** Engines fill no trimesh, so each piece of a volume is a box or else its convex hull. */
  private async triggersOf(standing: Standing): Promise<number[]> {
    const { member, frame, stretch } = standing
    const zones = this.zones.get(member.id) ?? []
    const { shape } = member.object
    const painted = shape?.type === 'painted' && member.body === 'volume' && paintedSchema.parse(shape)
    const pieces = painted
      ? painted.tiles.map((tile) => transformMesh(stretch, boxRound(tileBounds(painted, tile))))
      : zones.flatMap((zone) => connectedMeshes(transformMesh(invert(frame), zone)))
    const nodes: number[] = []
    for (const piece of pieces) {
      const convex = weld(isBox(weld(piece)) ? piece : await hullOf(piece.positions))
      nodes.push(this.addShapeNode(standing, 'trigger', this.addShape(convex, 'convex'), IDENTITY))
    }
    return nodes
  }

  private addShape(welded: TriangleMesh, type: 'convex' | 'trimesh'): Shape {
    const { draft } = this
    const bounds = boundsOf(welded.positions)
    const centre = centreOf(bounds)
    if (isBox(welded)) {
      const size = sizeOf(bounds).map(tidy)
      const shape = this.boxes.get(String(size)) ?? draft.shapes.push({ type: 'box', box: { size } }) - 1
      this.boxes.set(String(size), shape)
      return { shape, centre }
    }
    const positions = new Float32Array(welded.positions.map((value, at) => value - centre[at % 3]))
    const primitive = {
      attributes: { POSITION: draft.addPositions(positions) },
      indices: draft.addIndices(welded.indices, positions.length / 3),
    }
    const number = draft.add('meshes', { name: 'shape', primitives: [primitive] })
    return { shape: draft.shapes.push({ type, [type]: { mesh: number } }) - 1, centre }
  }

  private addShapeNode(
    { name, member }: Standing,
    use: 'collider' | 'trigger',
    { shape, centre }: Shape,
    place: Transform,
  ): number {
    const { draft } = this
    return draft.addNode(
      `${name}_${use === 'trigger' ? 'volume' : use}`,
      compose(place, fromPose({ position: centre })),
      {
        extensions: draft.extend(BODY, { [use]: { shape } }),
        extras: { object: member.id },
      },
    )
  }
}

function holds({ mesh, bounds: { min, max } }: { mesh: TriangleMesh; bounds: Bounds }, point: Vec3): boolean {
  return (
    toTriple(point).every((value, axis) => value > min[axis] && value < max[axis]) && encloses(mesh, point)
  )
}

/** Without the vertices that no triangle uses. */
function usedPart({ positions, indices }: TriangleMesh): TriangleMesh {
  const first = indices.reduce((least, index) => Math.min(least, index))
  const numbers = new Int32Array(indices.reduce((most, index) => Math.max(most, index)) - first + 1).fill(-1)
  const used: number[] = []
  for (const index of indices) if (numbers[index - first] < 0) numbers[index - first] = used.push(index) - 1
  return {
    positions: gather(positions, 3, Uint32Array.from(used)),
    indices: indices.map((index) => numbers[index - first]),
  }
}
