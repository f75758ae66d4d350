import type { GLTF } from '@gltf-transform/core'
import type { Draft } from './draft.ts'
import { itemOf, type Glb } from './glb-file.ts'

export interface RigCopy {
  /** The object that it is for, by its id and by its node's name. */
  id: string
  name: string
  part: string | undefined
  copyMesh: (mesh: number, part: string) => number
  copyAccessor: (accessor: number) => number
}

/**
 * Gives one object its own copy of the nodes that an asset's clips move, and of the clips. The geometry and
 * the keys are shared. Gives the root nodes.
 */
export function copyRig(
  draft: Draft,
  { json }: Glb,
  { id, name, part, copyMesh, copyAccessor }: RigCopy,
): number[] {
  const nodeAt = (index: number): GLTF.INode => itemOf(json.nodes, index)
  const treeOf = (index: number): number[] => [index, ...(nodeAt(index).children ?? []).flatMap(treeOf)]
  const roots = json.scenes?.at(1)?.nodes ?? []
  const all = roots.flatMap(treeOf)
  const meshes = all.filter(
    (at) => nodeAt(at).mesh !== undefined && (part === undefined || nodeAt(at).extras?.part === part),
  )
  const needed = new Set(meshes.flatMap((at) => [at, ...(json.skins?.[nodeAt(at).skin ?? -1]?.joints ?? [])]))
  for (const at of all.toReversed())
    if (nodeAt(at).children?.some((child) => needed.has(child))) needed.add(at)

  const copies = all
    .filter((at) => needed.has(at))
    .map((at): [number, GLTF.INode] => [at, { ...nodeAt(at), extras: undefined }])
  const numbers = new Map(copies.map(([at, copy]) => [at, draft.add('nodes', copy)]))
  const renumber = (nodes: number[]): number[] => nodes.flatMap((at) => numbers.get(at) ?? [])
  for (const [at, copy] of copies) {
    const { mesh, skin, children = [], extras } = nodeAt(at)
    const kept = renumber(children)
    copy.name = draft.names.take(`${name}_${copy.name || (mesh === undefined ? 'node' : 'mesh')}`)
    copy.children = kept.length > 0 ? kept : undefined
    if (mesh !== undefined) copy.mesh = copyMesh(mesh, String(extras?.part))
    if (skin === undefined) continue
    const { joints, inverseBindMatrices: binds } = itemOf(json.skins, skin)
    copy.skin = draft.share('skins', `skin ${skin} ${id}`, () => ({
      joints: renumber(joints),
      inverseBindMatrices: binds === undefined ? undefined : copyAccessor(binds),
    }))
  }

  for (const { name: clip, channels, samplers } of json.animations ?? []) {
    const own = channels.filter(({ target }) => numbers.has(target.node ?? -1))
    if (own.length === 0) continue
    draft.add('animations', {
      name: `${name}_${clip}`,
      extras: { object: id, clip },
      channels: own.map(({ target }, sampler) => ({
        sampler,
        target: { ...target, node: numbers.get(target.node ?? -1) },
      })),
      samplers: own.map(({ sampler }) => {
        const { input, output, interpolation } = samplers[sampler]
        return { input: copyAccessor(input), output: copyAccessor(output), interpolation }
      }),
    })
  }
  return renumber(roots)
}
