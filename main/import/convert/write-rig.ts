import type { AssetClip } from '../../../core/level/asset.ts'
import { toNodePose } from '../mesh/node-pose.ts'
import { clipsMoving, nodesUnder, secondsOf, type Anchor, type Rig } from '../rig.ts'
import type { Part, Placement } from './find-parts.ts'
import type { GlbBuilder } from './glb-builder.ts'

/** A mesh that some clip moves. `write` adds its node, as it stands under its anchor. */
export interface Rigged {
  anchor: Anchor
  write: (skin: number | undefined) => number
}

export function isMoved(placement: Placement): placement is Placement & { anchor: Anchor } {
  return clipsMoving(placement.anchor).length > 0
}

/** Nothing if there are none. In a zip of meshes, clips of one name count as one. */
export function describeClips(parts: Part[]): AssetClip[] | undefined {
  const clips = new Map<string, AssetClip>()
  for (const part of parts)
    for (const clip of new Set(part.visible.flatMap(({ anchor }) => clipsMoving(anchor)))) {
      const known = clips.get(clip.name) ?? { name: clip.name, seconds: 0, parts: [] }
      known.seconds = Math.max(known.seconds, secondsOf(clip))
      known.parts.push(part.name)
      clips.set(clip.name, known)
    }
  return clips.size > 0 ? [...clips.values()] : undefined
}

/** Writes the meshes under their file's own nodes, with the skins and clips. Gives the root nodes. */
export function writeRigs(glb: GlbBuilder, meshes: Rigged[]): number[] {
  const animations = new Map<string, { channels: object[]; samplers: object[] }>()
  const roots = [...new Set(meshes.map(({ anchor }) => anchor.rig))].map((rig) => {
    const own = meshes.filter(({ anchor }) => anchor.rig === rig)
    const { root, joints, morphs } = writeTree(glb, rig, own)
    for (const { name, channels } of rig.clips)
      for (const { node, path, interpolation, times, values, width } of channels) {
        const target = (path === 'weights' ? morphs : joints).get(node)
        if (target === undefined) continue
        const animation = animations.get(name) ?? { channels: [], samplers: [] }
        animations.set(name, animation)
        const input = glb.addNumbers(times, 1, { min: [times[0]], max: [times.at(-1)] })
        const sampler =
          animation.samplers.push({ input, output: glb.addNumbers(values, width), interpolation }) - 1
        animation.channels.push({ sampler, target: { node: target, path } })
      }
    return root
  })
  for (const [name, animation] of animations) glb.add('animations', { name, ...animation })
  return roots
}

/** The two maps give, for a node of the file, the one here that takes its pose, and the one that takes its morph weights. */
function writeTree(
  glb: GlbBuilder,
  rig: Rig,
  meshes: Rigged[],
): { root: number } & Record<'joints' | 'morphs', Map<number, number>> {
  const needed = [...new Set(meshes.flatMap(({ anchor }) => [...nodesUnder(anchor)]))]
  const root: { children?: number[] } = { ...toNodePose(rig.transform), children: [] }
  const nodes = new Map(
    needed.map((at) => [at, { name: rig.nodes[at].name, ...rig.nodes[at].pose } as typeof root]),
  )
  const joints = new Map([...nodes].map(([at, node]) => [at, glb.add('nodes', node)]))
  const hang = (child: number, parent = -1): unknown =>
    ((nodes.get(parent) ?? root).children ??= []).push(child)
  for (const [at, number] of joints) hang(number, rig.nodes[at].parent)

  const morphs = new Map<number, number>()
  for (const { anchor, write } of meshes) {
    const skin = rig.skins[anchor.deformed?.skin ?? -1] as Rig['skins'][number] | undefined
    const mesh = write(
      skin &&
        glb.share('skins', skin, () => ({
          joints: skin.joints.map((joint) => joints.get(joint)),
          inverseBindMatrices: skin.inverseBinds && glb.addNumbers(skin.inverseBinds, 16),
        })),
    )
    hang(mesh, anchor.node)
    if (anchor.deformed?.weights.length) morphs.set(anchor.node, mesh)
  }
  return { root: glb.add('nodes', root), joints, morphs }
}
