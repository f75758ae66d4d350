import type { Transform } from '../../core/geometry/transform.ts'
import type { NodePose } from './mesh/node-pose.ts'
import type { Surface } from './scene.ts'

/** A file's own tree of nodes, which is kept only so that its animation clips have something to move. */
export interface Rig {
  /** From the file's space to the asset's. */
  transform: Transform
  nodes: { name: string; pose: NodePose; parent?: number }[]
  skins: { joints: number[]; inverseBinds?: Float32Array }[]
  clips: Clip[]
}

export interface Clip {
  name: string
  channels: Channel[]
}

/** As in glTF. `width` is the count of numbers in one item of `values`. */
export interface Channel {
  node: number
  path: string
  interpolation: string
  times: Float32Array
  values: Float32Array
  width: number
}

/** Where a mesh hangs in a rig. */
export interface Anchor {
  rig: Rig
  node: number
  /** In that node's space. */
  transform: Transform
  /** For a mesh with a skin or morph targets: its surfaces before they are posed. */
  deformed?: { surfaces: Surface[]; skin?: number; weights: number[] }
}

/** The nodes that place a mesh: its own, its skin's joints, and all that those hang from. */
export function nodesUnder({ rig, node, deformed }: Anchor): Set<number> {
  const found = new Set<number>()
  for (const start of [node, ...(rig.skins[deformed?.skin ?? -1]?.joints ?? [])])
    for (let at: number | undefined = start; at !== undefined && !found.has(at); at = rig.nodes[at].parent)
      found.add(at)
  return found
}

export function clipsMoving(anchor: Anchor | undefined): Clip[] {
  if (!anchor) return []
  const nodes = nodesUnder(anchor)
  return anchor.rig.clips.filter(({ channels }) =>
    channels.some(({ node, path }) => (path === 'weights' ? node === anchor.node : nodes.has(node))),
  )
}

export function secondsOf({ channels }: Clip): number {
  return channels.reduce((longest, { times }) => Math.max(longest, times.at(-1) ?? 0), 0)
}
