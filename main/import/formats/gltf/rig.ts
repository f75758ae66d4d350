import type { Accessor, GLTF, Primitive } from '@gltf-transform/core'
import { IDENTITY } from '../../../../core/geometry/transform.ts'
import { toNodePose, type NodePose } from '../../mesh/node-pose.ts'
import type { Channel, Clip, Rig } from '../../rig.ts'
import type { Surface } from '../../scene.ts'
import { floatsOf } from './geometry.ts'
import { numbersOf, transformOf } from './node-numbers.ts'
import { jointSetsOf } from './skins.ts'

const WIDTHS: Partial<Record<string, number>> = { translation: 3, rotation: 4, scale: 3, weights: 1 }

/** A file's node tree and the clips that move it. A track that cannot be read is left out, and `warn` is told. */
export function readRig(
  json: GLTF.IGLTF,
  accessors: Accessor[],
  warn: (message: string) => void,
): Rig | undefined {
  const { nodes = [], skins = [], animations } = json
  const clips: Clip[] = []
  for (const [number, animation] of (Array.isArray(animations) ? animations : []).entries()) {
    const given =
      String(animation?.name ?? '')
        .trim()
        .slice(0, 190) || `Clip ${number + 1}`
    const name = clips.some((clip) => clip.name === given) ? `${given} ${number + 1}` : given
    const channels = new Map<string, Channel>()
    for (const channel of Array.isArray(animation?.channels) ? animation.channels : []) {
      try {
        const read = readChannel(json, channel, animation.samplers[channel.sampler], accessors)
        if (read) channels.set(`${read.node} ${read.path}`, read)
      } catch {
        warn(`Part of the animation clip "${name}" is damaged, and was left out.`)
      }
    }
    if (channels.size > 0) clips.push({ name, channels: [...channels.values()] })
  }
  if (clips.length === 0) return undefined
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  )
  return {
    transform: IDENTITY,
    nodes: nodes.map((node, index) => ({
      name: String(node.name ?? ''),
      pose: poseOf(node),
      parent: parents.get(index),
    })),
    skins: skins.map(({ joints, inverseBindMatrices: at }) => ({
      joints,
      inverseBinds: at === undefined ? undefined : floatsOf(accessors[at], 16).slice(0, 16 * joints.length),
    })),
    clips,
  }
}

function poseOf(node: GLTF.INode): NodePose {
  if (node.matrix) return toNodePose(transformOf(node)) ?? {}
  const [translation, rotation, scale] = [
    numbersOf(node.translation, 3),
    numbersOf(node.rotation, 4),
    numbersOf(node.scale, 3),
  ].map((values) => (values?.every(Number.isFinite) ? values : undefined))
  return { translation, rotation: rotation && unitQuaternion(rotation), scale }
}

function unitQuaternion(parts: number[]): number[] {
  const size = Math.hypot(...parts)
  return size > 0 ? parts.map((part) => part / size) : [0, 0, 0, 1]
}

/** Nothing for what moves no node, such as a material's colour. */
function readChannel(
  { nodes = [], meshes = [] }: GLTF.IGLTF,
  { target: { node, path } }: GLTF.IAnimationChannel,
  { input, output, interpolation }: GLTF.IAnimationSampler,
  accessors: Accessor[],
): Channel | undefined {
  const width = WIDTHS[path]
  if (node === undefined || !width) return undefined
  const { mesh = -1 } = nodes[node]
  const perValue = path === 'weights' ? (meshes[mesh].primitives[0].targets?.length ?? 0) : width
  const isCubic = interpolation === 'CUBICSPLINE'
  const perKey = perValue * (isCubic ? 3 : 1)
  const [times, values] = [floatsOf(accessors[input], 1), floatsOf(accessors[output], width)]
  if (
    perKey === 0 ||
    values.length !== times.length * perKey ||
    !values.every(Number.isFinite) ||
    !times.every(Number.isFinite)
  )
    throw new RangeError('The values do not fit the keys.')
  // Exporters write keys before the start, and two at one time. glTF allows neither.
  const keys: number[] = []
  for (const [key, time] of times.entries())
    if (time >= 0 && time > (times[keys.at(-1) ?? -1] ?? -1)) keys.push(key)
  if (keys.length < (isCubic ? 2 : 1)) return undefined
  const kept = new Float32Array(keys.length * perKey)
  keys.forEach((key, at) => kept.set(values.subarray(key * perKey, (key + 1) * perKey), at * perKey))
  if (path === 'rotation')
    for (let at = isCubic ? 4 : 0; at < kept.length; at += perKey)
      kept.set(unitQuaternion([...kept.subarray(at, at + 4)]), at)
  return {
    node,
    path,
    interpolation: isCubic || interpolation === 'STEP' ? interpolation : 'LINEAR',
    times: Float32Array.from(keys, (key) => times[key]),
    values: kept,
    width,
  }
}

/** Gives an unposed surface its morph targets, and its four heaviest joints out of `jointCount`. */
export function withDeformers(surface: Surface, primitive: Primitive, jointCount: number): Surface {
  const count = surface.positions.length / 3
  const shifts = (accessor: Accessor | null): Float32Array =>
    accessor?.getCount() === count
      ? floatsOf(accessor, 3, 0).map((value) => (Number.isFinite(value) ? value : 0))
      : new Float32Array(3 * count)
  const targets = primitive.listTargets().map((target) => ({
    positions: shifts(target.getAttribute('POSITION')),
    normals: shifts(target.getAttribute('NORMAL')),
  }))
  if (jointCount === 0) return { ...surface, targets }

  const sets = jointSetsOf(primitive)
  const [joints, weights] = [new Float32Array(4 * count), new Float32Array(4 * count)]
  for (let at = 0; at < 4 * count; at += 4) {
    const pulls = new Map<number, number>()
    for (const set of sets)
      for (let slot = at; slot < at + 4; slot++) {
        const [joint, weight] = [set.numbers[slot], set.weights[slot]]
        if (weight > 0 && weight < Infinity && joint < jointCount)
          pulls.set(joint, (pulls.get(joint) ?? 0) + weight)
      }
    const heaviest = pulls.size > 0 ? [...pulls].sort((a, b) => b[1] - a[1]).slice(0, 4) : [[0, 1]]
    const sum = heaviest.reduce((total, [, weight]) => total + weight, 0)
    heaviest.forEach(([joint, weight], slot) => {
      joints[at + slot] = joint
      weights[at + slot] = weight / sum
    })
  }
  return { ...surface, targets, joints, weights }
}
