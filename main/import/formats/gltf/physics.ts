import type { GLTF } from '@gltf-transform/core'
import { mergeMeshes, type TriangleMesh } from '../../../../core/geometry/triangle-mesh.ts'
import { cosDegrees, sinDegrees } from '../../../../core/geometry/trig.ts'
import { boxAround } from '../../mesh/box.ts'
import { hullOf } from '../../mesh/hull.ts'
import { sceneNode, type SceneNode, type Surface } from '../../scene.ts'
import { extension } from './container.ts'
import { numbersOf } from './node-numbers.ts'

interface Body {
  motion?: unknown
  collider?: { shape?: number }
  trigger?: unknown
}

interface Measures {
  size?: number[]
  radius?: number
  radiusTop?: number
  radiusBottom?: number
  height?: number
  mesh?: number
}

type Shape = { type: string } & Record<string, Measures | undefined>
type MeshAt = (index: number) => Promise<Surface[]>

const ROUND_STEP_DEGREES = 22.5

/** Applies a node's OMI physics. Its children must have had theirs applied. */
export async function applyPhysics(
  json: GLTF.IGLTF,
  definition: GLTF.INode,
  node: SceneNode,
  meshAt: MeshAt,
): Promise<void> {
  const body = extension<Body>(definition, 'OMI_physics_body')
  if (!body) return
  const shape = extension<{ shapes?: Shape[] }>(json, 'OMI_physics_shape')?.shapes?.[
    body.collider?.shape ?? -1
  ]
  const mesh = shape && (await meshOf(shape, meshAt))
  if (mesh && node.surfaces.length === 0 && node.children.length === 0) {
    Object.assign(node, { surfaces: [mesh], use: 'collider' })
    return
  }
  if (mesh) node.children.push(sceneNode(node.name, [mesh], { use: 'collider' }))

  // A body collides by its shapes alone, and a trigger not at all.
  const members = descendants(node)
  const colliders = members.filter(({ use }) => use === 'collider')
  if (colliders.length === 0 && !body.trigger) return
  const seen = members.filter(({ use, surfaces }) => use === undefined && surfaces.length > 0)
  for (const member of seen) member.use = 'decoration'
  const byStem = new Map(seen.map((member) => [stemOf(member.name), member]))
  for (const collider of colliders) {
    collider.owner ??= (seen.length === 1 ? seen[0] : byStem.get(stemOf(collider.name)))?.name
  }
}

function descendants(node: SceneNode): SceneNode[] {
  return [node, ...node.children.flatMap(descendants)]
}

/** "RoadMesh" and "RoadCollider" belong together. */
function stemOf(name: string): string {
  return name.replace(/[-_ ]?(mesh|collider|collision|shape)+$/i, '')
}

async function meshOf(shape: Shape, meshAt: MeshAt): Promise<TriangleMesh | undefined> {
  const measures = shape[shape.type] ?? {}
  const { radius = 0.5, mesh = -1 } = measures
  const [x, y, z] = numbersOf(measures.size, 3) ?? [1, 1, 1]
  const { radiusTop = radius, radiusBottom = radius } = measures
  // The older form of a capsule has one radius, and a height that takes in its caps.
  const capsuleMiddle = measures.radius ? (measures.height ?? 2) - 2 * radius : (measures.height ?? 1)
  switch (shape.type) {
    case 'box':
      return boxAround({ min: [-x / 2, -y / 2, -z / 2], max: [x / 2, y / 2, z / 2] })
    case 'sphere':
      return hullOf([...dome(radius, 0, 1), ...dome(radius, 0, -1)])
    case 'capsule':
      return hullOf([...dome(radiusTop, capsuleMiddle / 2, 1), ...dome(radiusBottom, -capsuleMiddle / 2, -1)])
    case 'cylinder': {
      const { height = 2 } = measures
      return hullOf([...ring(radiusTop, height / 2), ...ring(radiusBottom, -height / 2)])
    }
    case 'convex':
      return hullOf(mergeMeshes(await meshAt(mesh)).positions)
    case 'trimesh':
      return mergeMeshes(await meshAt(mesh))
    default:
      return undefined
  }
}

function angles(upTo: number): number[] {
  return Array.from({ length: upTo / ROUND_STEP_DEGREES + 1 }, (_, step) => step * ROUND_STEP_DEGREES)
}

function ring(radius: number, y: number): number[] {
  return angles(360).flatMap((angle) => [radius * cosDegrees(angle), y, radius * sinDegrees(angle)])
}

function dome(radius: number, base: number, way: 1 | -1): number[] {
  return angles(90).flatMap((angle) =>
    ring(radius * cosDegrees(angle), base + way * radius * sinDegrees(angle)),
  )
}
