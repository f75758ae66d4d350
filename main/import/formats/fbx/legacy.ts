import { compose, fromPose, IDENTITY, invert, type Transform } from '../../../../core/geometry/transform.ts'
import { toTriple, type Triple } from '../../../../core/geometry/vec3.ts'
import { damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { material, sceneNode, type Material, type SceneNode } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { readSurfaces } from './legacy-mesh.ts'
import { child, property, type FbxRecord } from './records.ts'

const ROTATION_ORDERS = ['xyz', 'xzy', 'yzx', 'yxz', 'zxy', 'zyx']

/** Reads FBX 6 and 7.0, which older asset packs are in and assimp refuses. In 6, an object's id is its name. */
export async function readLegacyNodes(source: Source, records: FbxRecord): Promise<SceneNode[]> {
  const objects = new Map(child(records, 'Objects')?.children.map((object) => [object.values[0], object]))
  const links = new Map<unknown, FbxRecord[]>()
  for (const { values } of child(records, 'Connections')?.children ?? []) {
    const [, from, to, slot = 'DiffuseColor'] = values
    if (slot !== 'DiffuseColor') continue
    const object = objects.get(from)
    const linked = links.get(to) ?? []
    links.set(to, linked)
    if (object) linked.push(object)
  }
  const linkedTo = (id: unknown, kind: string): FbxRecord[] =>
    links.get(id)?.filter(({ name }) => name === kind) ?? []
  const placed = new Set<FbxRecord>()

  async function readChildren(parent: unknown, depth: number): Promise<SceneNode[]> {
    checkCount(source.file, depth, LIMITS.nesting, 'levels of nesting')
    const nodes: SceneNode[] = []
    for (const model of linkedTo(parent, 'Model')) {
      const [id] = model.values
      if (placed.has(model)) continue
      placed.add(model)
      const materials: Material[] = []
      const textures = linkedTo(id, 'Texture')
      for (const [at, record] of linkedTo(id, 'Material').entries()) {
        const texture =
          linkedTo(record.values[0], 'Texture').at(0) ?? textures.at(textures.length === 1 ? 0 : at)
        materials.push(await readMaterial(source, record, texture))
      }
      const mesh = sceneNode('', readSurfaces(source.file, linkedTo(id, 'Geometry')[0] ?? model, materials), {
        transform: [
          move(model, 'GeometricTranslation'),
          turn(model, 'GeometricRotation'),
          resize(model, 'GeometricScaling'),
        ].reduce(compose),
      })
      nodes.push(
        sceneNode(nameOf(model), [], {
          ...poseOf(model),
          children: [mesh, ...(await readChildren(id, depth + 1))],
        }),
      )
    }
    return nodes
  }

  if (objects.size === 0) throw damaged(source.file, 'it has no objects, or is older than FBX 6')
  return readChildren(links.has(0) ? 0 : 'Model::Scene', 0)
}

function nameOf({ values }: FbxRecord): string {
  return String(values.find((value) => typeof value === 'string')).replace(/^\w+::/, '')
}

function triple(record: FbxRecord, name: string, otherwise: number): Triple {
  const [x = otherwise, y = otherwise, z = otherwise] = property(record, name)
  return [x, y, z]
}

const move = (model: FbxRecord, name: string): Transform => fromPose({ position: triple(model, name, 0) })
const resize = (model: FbxRecord, name: string): Transform => fromPose({ scale: triple(model, name, 1) })

function turn(model: FbxRecord, name: string, order = 'xyz'): Transform {
  const [x, y, z] = triple(model, name, 0)
  const about = (axis: string): Transform =>
    fromPose({ rotation: axis === 'x' ? [x, 0, 0] : axis === 'y' ? [0, y, 0] : [0, 0, z] })
  return [...order].reduce((sum, axis) => compose(about(axis), sum), IDENTITY)
}

function poseOf(model: FbxRecord): Pick<SceneNode, 'transform' | 'pivot'> {
  const [rotationPivot, scalingPivot] = [move(model, 'RotationPivot'), move(model, 'ScalingPivot')]
  const toPivot = [move(model, 'Lcl Translation'), move(model, 'RotationOffset'), rotationPivot].reduce(
    compose,
  )
  const steps = [
    toPivot,
    turn(model, 'PreRotation'),
    turn(model, 'Lcl Rotation', ROTATION_ORDERS[property(model, 'RotationOrder')[0]]),
    invert(turn(model, 'PostRotation')),
    invert(rotationPivot),
    move(model, 'ScalingOffset'),
    scalingPivot,
    resize(model, 'Lcl Scaling'),
    invert(scalingPivot),
  ]
  return { transform: steps.reduce(compose), pivot: toTriple(toPivot.origin) }
}

async function readMaterial(source: Source, record: FbxRecord, texture?: FbxRecord): Promise<Material> {
  const file = ['RelativeFilename', 'FileName'].map((name) => child(texture, name)?.values[0]).find(Boolean)
  const image = file ? await source.image(String(file)) : undefined
  if (image) return material(nameOf(record), { textures: { base: { image } } })
  return material(nameOf(record), { colour: triple(record, 'DiffuseColor', 0.8), grid: Boolean(file) })
}
