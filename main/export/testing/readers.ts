import { spawnSync } from 'node:child_process'
import RAPIER from '@dimforge/rapier3d-compat'
import { getBounds, NodeIO, type Document, type Node } from '@gltf-transform/core'
import { ALL_EXTENSIONS } from '@gltf-transform/extensions'
import { MeshoptDecoder } from 'meshoptimizer/decoder'
import { SKIN } from '../../../core/collision/tolerances.ts'
import type { BakedLevel } from '../../../core/play/baked.ts'
import { inputsOf, type Replay } from '../../../core/play/replay.ts'
import { createSimulation } from '../../../core/play/simulation.ts'
import { scratchFolder } from '../../files/testing/folders.ts'
import { splitGlb } from '../model/glb-file.ts'

// Other programs' readings of a level.glb. None of them uses the code that wrote it.

export async function readGltf(glb: Uint8Array): Promise<Document> {
  await MeshoptDecoder.ready
  const quiet = { debug() {}, info() {}, warn() {}, error() {} }
  const io = new NodeIO().setLogger(quiet).registerExtensions(ALL_EXTENSIONS)
  return io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder }).readBinary(new Uint8Array(glb))
}

export function boundsIn(document: Document, id?: string) {
  const root = document.getRoot()
  const { min, max } = getBounds(
    id ? root.listNodes().find((node) => node.getExtras().id === id)! : root.listScenes()[0],
  )
  return [...min, ...max]
}

export const hasAssimp = spawnSync('assimp', ['version']).status === 0

/** With the nodes' transforms applied first, since `assimp info` by itself multiplies nested ones in the wrong order. */
export function assimpBounds(glb: Uint8Array) {
  const cwd = scratchFolder({ 'level.glb': glb })
  const { stdout } = spawnSync('assimp', ['info', 'level.glb', '-ptv', '--silent'], { cwd, encoding: 'utf8' })
  return [...stdout.matchAll(/imum point\s+\((.*)\)/g)].flatMap(([, numbers]) =>
    numbers.split(' ').map(Number),
  )
}

interface OmiShape {
  type: 'box' | 'convex' | 'trimesh'
  box: { size: number[] }
  convex: { mesh: number }
  trimesh: { mesh: number }
}

/** A Rapier world of the file's static colliders, read as the OMI schemas describe them. */
async function rapierWorldOf(glb: Uint8Array) {
  await RAPIER.init()
  const { json } = splitGlb(glb)
  const root = (await readGltf(glb)).getRoot()
  const [nodes, meshes] = [root.listNodes(), root.listMeshes()]
  const { shapes } = json.extensions!.OMI_physics_shape as { shapes: OmiShape[] }
  const bodies = new Map(nodes.map((node, at) => [node, json.nodes![at].extensions?.OMI_physics_body]))
  const bodyOf = (node: Node) =>
    bodies.get(node) as { collider?: { shape: number }; motion?: { type: string } }
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 })
  for (const node of nodes) {
    const shape = shapes[bodyOf(node)?.collider?.shape ?? -1]
    if (!shape || bodyOf(node.getParentNode()!).motion!.type !== 'static') continue
    const primitive = shape.type === 'box' ? undefined : meshes[shape[shape.type].mesh].listPrimitives()[0]
    const positions = new Float32Array(primitive?.getAttribute('POSITION')!.getArray() ?? [])
    const described = !primitive
      ? RAPIER.ColliderDesc.cuboid(shape.box.size[0] / 2, shape.box.size[1] / 2, shape.box.size[2] / 2)
      : shape.type === 'convex'
        ? RAPIER.ColliderDesc.convexHull(positions)!
        : RAPIER.ColliderDesc.trimesh(positions, new Uint32Array(primitive.getIndices()!.getArray()!))
    const [x, y, z, w] = node.getWorldRotation()
    world.createCollider(described.setTranslation(...node.getWorldTranslation()).setRotation({ x, y, z, w }))
  }
  world.step()
  return world
}

/** For each tick of a replay on static ground: how far from where we stand, in metres, Rapier has that ground. */
export async function floorGaps(glb: Uint8Array, baked: BakedLevel, replay: Replay) {
  const world = await rapierWorldOf(glb)
  const simulation = await createSimulation(baked)
  const { walker } = simulation
  const { radius } = baked.logic.player
  const gaps: number[] = []
  for (const input of inputsOf(replay)) {
    simulation.step(input)
    if (!walker.grounded || walker.onSolid) continue
    // From the middle of the capsule's lower end, the ground lies one radius and the walker's skin away, against its normal.
    const { position, groundNormal: up } = walker
    const ray = new RAPIER.Ray(
      { x: position.x, y: position.y + radius, z: position.z },
      { x: -up.x, y: -up.y, z: -up.z },
    )
    const hit = world.castShape(
      ray.origin,
      { x: 0, y: 0, z: 0, w: 1 },
      ray.dir,
      new RAPIER.Ball(radius / 10),
      0,
      1,
      true,
    )
    gaps.push(hit ? Math.abs(hit.time_of_impact - 0.9 * radius - SKIN) : Infinity)
  }
  world.free()
  return gaps
}
