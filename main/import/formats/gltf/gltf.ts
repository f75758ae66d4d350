import type { Accessor, GLTF } from '@gltf-transform/core'
import { compose, IDENTITY, invert, toMatrix, type Transform } from '../../../../core/geometry/transform.ts'
import { scale, toTriple } from '../../../../core/geometry/vec3.ts'
import { InputError, messageOf } from '../../../../core/level/input-error.ts'
import { damaged, misplaced } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { fromNodePose } from '../../mesh/node-pose.ts'
import { withoutLooseVertices } from '../../mesh/pick-vertices.ts'
import type { Anchor } from '../../rig.ts'
import { sceneNode, type Scene, type SceneNode, type Surface } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { extension, openGltf, type Gltf } from './container.ts'
import { decodeGeometry, floatsOf, toSurface } from './geometry.ts'
import { materialReader } from './materials.ts'
import { numbersOf, transformOf } from './node-numbers.ts'
import { applyPhysics } from './physics.ts'
import { readRig, withDeformers } from './rig.ts'
import { readSkins, skinned } from './skins.ts'

/** Required extensions that are read, or that only affect the look. */
const TOLERATED =
  /^OMI_|_(materials|texture|lights)_|_(draco_mesh_compression|mesh_quantization|mesh_gpu_instancing|node_visibility|techniques?_webgl)$|^EXT_meshopt_compression$/

/** `bytes` may be what another format was converted to. */
export async function readGltf(source: Source, bytes = source.bytes): Promise<Scene> {
  try {
    const gltf = await openGltf(source, bytes)
    const unknown = gltf.json.extensionsRequired?.find((name) => !TOLERATED.test(name))
    if (unknown)
      throw new InputError(source.file, `needs the unsupported extension ${unknown}. Export it without.`)
    return await readScene(source, gltf, bytes !== source.bytes)
  } catch (error) {
    if (error instanceof InputError) throw error
    // JSON of the wrong shape fails wherever it is first used.
    throw damaged(source.file, `its contents are not valid glTF (${messageOf(error)})`)
  }
}

async function readScene(source: Source, gltf: Gltf, converted: boolean): Promise<Scene> {
  const { file } = source
  const { json } = gltf
  const decoded = await decodeGeometry(file, gltf)
  const [meshes, accessors] = [decoded.listMeshes(), decoded.listAccessors()]
  const materialAt = materialReader(source, gltf)
  // Assimp's skins and weights are unreliable, and its meshes already stand at rest under their nodes.
  const skins = converted ? [] : readSkins(json, accessors)
  const rig = converted ? undefined : readRig(json, accessors, (message) => source.warn(message))
  source.progress(0.6)

  const made = new Map<string, Surface[]>()
  let vertices = 0
  /** A mesh in the shape that a node gives it. Nodes that give it the same shape share its surfaces. */
  async function meshAt(index: number, node: GLTF.INode = {}): Promise<Surface[]> {
    const definition = json.meshes?.[index]
    if (!definition) throw damaged(file, `mesh ${index} does not exist`)
    const given = converted ? [] : (node.weights ?? definition.weights ?? [])
    const weights = numbersOf(given, given.length) ?? []
    if (weights.some(Number.isNaN))
      throw damaged(file, `a morph weight of "${node.name ?? definition.name ?? index}" is not a number`)
    const joints = node.skin === undefined ? undefined : skins.at(node.skin)?.joints
    const key = `${index} ${weights.join()} ${joints ? node.skin : ''}`
    const known = made.get(key)
    if (known) return known
    const surfaces: Surface[] = []
    for (const [at, primitive] of meshes[index].listPrimitives().entries()) {
      const surface = toSurface(file, primitive, weights)
      if (!surface) continue
      const shaped = withoutLooseVertices(joints ? skinned(surface, primitive, joints) : surface)
      checkCount(file, (vertices += shaped.positions.length / 3), LIMITS.vertices, 'vertices')
      surfaces.push({ ...shaped, material: await materialAt(definition.primitives[at].material ?? -1) })
    }
    made.set(key, surfaces)
    return surfaces
  }

  /** The same mesh before it is posed, if it has a skin or morph targets. */
  async function deformedAt({ mesh, skin, weights }: GLTF.INode): Promise<Anchor['deformed']> {
    if (mesh === undefined || !json.meshes) return undefined
    const definition = json.meshes[mesh]
    const jointCount = rig?.skins[skin ?? -1]?.joints.length ?? 0
    const counts = new Set(definition.primitives.map(({ targets = [] }) => targets.length))
    const [targets] = counts
    if (counts.size > 1 || jointCount + targets === 0) return undefined
    const key = `unposed ${mesh} ${jointCount}`
    const surfaces = made.get(key) ?? []
    for (const [at, primitive] of made.has(key) ? [] : meshes[mesh].listPrimitives().entries()) {
      const surface = toSurface(file, primitive, [])
      if (!surface?.indices.length) continue
      const material = await materialAt(definition.primitives[at].material ?? -1)
      surfaces.push({ ...withoutLooseVertices(withDeformers(surface, primitive, jointCount)), material })
    }
    made.set(key, surfaces)
    const given = weights ?? definition.weights ?? []
    return {
      surfaces,
      skin: jointCount > 0 ? skin : undefined,
      weights: Array.from({ length: targets }, (_, at) => given[at] ?? 0),
    }
  }

  const scene: Scene = { nodes: [], metresPerUnit: 1, axes: IDENTITY, rig }
  let count = 0

  async function readNodes(indices: number[], parent: Transform, path: number[]): Promise<SceneNode[]> {
    checkCount(file, path.length, LIMITS.nesting, 'levels of nesting')
    const nodes: SceneNode[] = []
    for (const index of indices) {
      const definition = json.nodes?.[index]
      if (!definition) throw damaged(file, `node ${index} does not exist`)
      if (path.includes(index)) throw damaged(file, `node ${index} is inside itself`)
      const transform = transformOf(definition)
      const placed = compose(parent, transform)
      if (extension(definition, 'OMI_spawn_point')) {
        if (!toMatrix(placed).every(Number.isFinite)) throw misplaced(file, String(definition.name ?? index))
        scene.spawn ??= { position: toTriple(placed.origin), facing: toTriple(scale(placed.z, -1)) }
      }
      const hidden = extension<{ visible?: boolean }>(definition, 'KHR_node_visibility')?.visible === false
      if (hidden) continue
      const surfaces = definition.mesh === undefined ? [] : await meshAt(definition.mesh, definition)
      const children = await readNodes(definition.children ?? [], placed, [...path, index])
      const anchor = rig && { rig, node: index, transform: IDENTITY, deformed: await deformedAt(definition) }
      const node = sceneNode(String(definition.name ?? ''), surfaces, { transform, children, anchor })
      const instances = instancesOf(file, definition, accessors)
      checkCount(file, (count += 1 + (instances?.length ?? 0)), LIMITS.nodes, 'nodes')
      const skin = definition.skin === undefined ? undefined : skins.at(definition.skin)?.place
      const places = skin ? [compose(invert(placed), skin)] : instances
      if (places) {
        node.name ||= skin ? 'skin' : 'instances'
        node.surfaces = []
        const copies = places.map((place) =>
          sceneNode('', surfaces, {
            transform: place,
            anchor: anchor && { ...anchor, transform: skin ? IDENTITY : place },
          }),
        )
        node.children = [...copies, ...children]
      }
      await applyPhysics(json, definition, node, meshAt)
      nodes.push(node)
    }
    return nodes
  }

  scene.nodes = await readNodes(rootsOf(json), IDENTITY, [])
  if (!json.nodes?.length) {
    for (const [index, { name = '' }] of (json.meshes ?? []).entries())
      scene.nodes.push(sceneNode(name, await meshAt(index)))
  }
  return scene
}

/** Of the default scene. A file with no scene is a library of nodes, and all of them are wanted. */
function rootsOf({ scenes, scene = 0, nodes = [] }: GLTF.IGLTF): number[] {
  if (scenes?.length) return (scenes[scene] ?? scenes[0]).nodes ?? []
  const children = new Set(nodes.flatMap((node) => node.children ?? []))
  return [...nodes.keys()].filter((index) => !children.has(index))
}

function instancesOf(file: string, node: GLTF.INode, accessors: Accessor[]): Transform[] | undefined {
  const attributes = extension<{ attributes: Record<string, number> }>(
    node,
    'EXT_mesh_gpu_instancing',
  )?.attributes
  if (!attributes) return undefined
  const count = accessors[Object.values(attributes)[0]].getCount()
  checkCount(file, count, LIMITS.nodes, 'instances')
  const column = (name: string, width: number): ((item: number) => Float32Array | undefined) => {
    const values = name in attributes ? floatsOf(accessors[attributes[name]], width) : undefined
    return (item) => values?.subarray(item * width, (item + 1) * width)
  }
  const [translation, rotation, size] = [column('TRANSLATION', 3), column('ROTATION', 4), column('SCALE', 3)]
  return Array.from({ length: count }, (_, item) =>
    fromNodePose({ translation: translation(item), rotation: rotation(item), scale: size(item) }),
  )
}
