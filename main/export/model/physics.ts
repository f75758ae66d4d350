import { boundsOf, centreOf, sizeOf } from '../../../core/geometry/bounds.ts'
import { fromPose, invert, type Transform } from '../../../core/geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import { paintedSchema, tileBounds } from '../../../core/level/shapes/painted.ts'
import type { Member } from '../../../core/play/bake/cast.ts'
import { connectedMeshes } from '../../../core/play/bake/connected.ts'
import { boxRound } from '../../../core/play/bake/pieces.ts'
import type { BakedLevel } from '../../../core/play/baked.ts'
import { gather } from '../../import/mesh/gather.ts'
import { hullOf } from '../../import/mesh/hull.ts'
import { weld } from '../../import/mesh/weld.ts'
import type { Draft } from './draft.ts'
import { formKey, tidy } from './poses.ts'

const COLLIDERS = 'Colliders and volumes'
const BODY = 'OMI_physics_body'
/** A corner this near the corner of its bounds is on it. */
const NEAR = 1e-6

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

/** Colliders and volumes as OMI physics. The colliders are the baked triangles, which are the ones that were checked. */
export class Physics {
  private readonly draft: Draft
  /** By object number. */
  private readonly colliders = new Map<number, () => TriangleMesh>()
  private readonly zones = new Map<string, TriangleMesh[]>()
  private readonly shapes = new Map<string, Shape>()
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
  }

  /** The child nodes that hold an object's shapes, and the extension for its own node. */
  async bodyOf(standing: Standing, moves: boolean): Promise<{ children: number[]; extensions?: object }> {
    const { draft } = this
    draft.account = COLLIDERS
    const collider = this.colliderOf(standing)
    const nodes = await this.triggersOf(standing)
    const trigger = nodes.length > 0 ? draft.extend(BODY, { trigger: { nodes } }) : undefined
    if (collider === undefined) return { children: nodes, extensions: trigger }
    // A plate is both, and one node cannot be.
    const top = trigger && {
      name: draft.names.take(`${standing.name}_top`),
      children: nodes,
      extensions: trigger,
    }
    return {
      children: top ? [collider, draft.add('nodes', top)] : [collider],
      extensions: draft.extend(BODY, { motion: { type: moves ? 'kinematic' : 'static' } }),
    }
  }

  private colliderOf({ member, name, frame, stretch, isCarved }: Standing): number | undefined {
    const load = this.colliders.get(member.number)
    if (!load) return undefined
    const { shape: form, collision = 'mesh' } = member.object
    const key = JSON.stringify(isCarved ? member.id : [formKey(form, stretch), collision])
    const isConvex = !isCarved && (form?.type === 'ramp' || form?.type === 'cylinder')
    const shape =
      this.shapes.get(key) ??
      this.addShape(transformMesh(invert(frame), load()), isConvex ? 'convex' : 'trimesh')
    this.shapes.set(key, shape)
    return this.addShapeNode(`${name}_collider`, 'collider', shape)
  }

  /** Engines fill no trimesh, so each piece of a volume is a box or else its convex hull. */
  private async triggersOf({ member, name, frame, stretch }: Standing): Promise<number[]> {
    const zones = this.zones.get(member.id) ?? []
    const { shape } = member.object
    const painted = shape?.type === 'painted' && member.body === 'volume' && paintedSchema.parse(shape)
    const pieces = painted
      ? painted.tiles.map((tile) => transformMesh(stretch, boxRound(tileBounds(painted, tile))))
      : zones.flatMap((zone) => connectedMeshes(transformMesh(invert(frame), zone)))
    const nodes: number[] = []
    for (const piece of pieces) {
      const convex = isBox(weld(piece)) ? piece : await hullOf(piece.positions)
      nodes.push(this.addShapeNode(`${name}_volume`, 'trigger', this.addShape(convex, 'convex')))
    }
    return nodes
  }

  private addShape(mesh: TriangleMesh, type: 'convex' | 'trimesh'): Shape {
    const { draft } = this
    const welded = weld(mesh)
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

  private addShapeNode(name: string, use: 'collider' | 'trigger', { shape, centre }: Shape): number {
    const extensions = this.draft.extend(BODY, { [use]: { shape } })
    return this.draft.addNode(name, fromPose({ position: centre }), { extensions })
  }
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

/** Whether a welded mesh is a closed box along its axes: two triangles on each side of its bounds. */
function isBox({ positions, indices }: TriangleMesh): boolean {
  if (positions.length !== 8 * 3 || indices.length !== 12 * 3) return false
  const { min, max } = boundsOf(positions)
  const isAt = (side: Triple, axis: number, vertex: number): boolean =>
    Math.abs(positions[vertex * 3 + axis] - side[axis]) < NEAR
  const triangles = Array.from({ length: 12 }, (_, at) => indices.subarray(at * 3, at * 3 + 3))
  return [min, max].every((side) =>
    [0, 1, 2].every(
      (axis) =>
        triangles.filter((corners) => corners.every((vertex) => isAt(side, axis, vertex))).length === 2,
    ),
  )
}
