import { compose, toMatrix, transformPoint, type Transform } from '../../../core/geometry/transform.ts'
import { fromTriple, toTriple, type Triple } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { misplaced } from '../faults.ts'
import { checkCount, LIMITS } from '../limits.ts'
import type { Anchor } from '../rig.ts'
import type { SceneNode, Surface } from '../scene.ts'
import { ownerNames, readNameHint } from './name-hints.ts'

/** A mesh where it stands in the asset. */
export interface Placement {
  surfaces: Surface[]
  transform: Transform
  /** It is collided with, unless its part has colliders of its own. */
  solid: boolean
  convex: boolean
  anchor?: Anchor
}

export interface Part {
  name: string
  /** Missing where the format has no pivots. */
  origin?: Triple
  visible: Placement[]
  colliders: Placement[]
}

/** Names that exporters make up, for a root or for a mesh that the designer never named. */
const MADE_UP_NAME =
  /^(|root(node)?|scene(_?root)?|sketchfab_(model|scene)|gltf_scenerootnode|collada visual scene group|sketchup|<3dsroot>|defaultmaterial|(object|node|mesh|instance)_\d+|id\d+|nodes\[\d+\]|\$.*|.*_\$assimpfbx\$_.*|.*\.(fbx|obj|dae|gltf|glb|3ds|gles))$/is

/** Single precision, in which meshes are drawn, ends not far above this. */
const LARGEST_SCALE = 1e30

interface Collider {
  name: string
  owner: string
  /** The part in which it lies, which has first claim on it. */
  within?: Part
  origin: Triple
  placement: Placement
}

/** Sorts a tree of nodes into the things that a designer would name. `fallback` names what has no name. */
export function findParts(file: string, nodes: SceneNode[], toAsset: Transform, fallback: string): Part[] {
  const parts: Part[] = []
  const partsByNode = new Map<string, Part>()
  const colliders: Collider[] = []
  const lineage: SceneNode[] = []
  let triangles = 0

  function startPart(name: string, origin: Triple): Part {
    const part = { name, origin, visible: [], colliders: [] }
    parts.push(part)
    return part
  }

  function visit(
    node: SceneNode,
    parent: Transform,
    inherited: Part | undefined,
    joins: boolean,
    sealed: boolean,
  ): void {
    const hint = readNameHint(node.name)
    if (hint.skipped) return
    const transform = compose(parent, node.transform)
    lineage.push(node)
    const surfaces = node.surfaces.every(hasTriangles) ? node.surfaces : node.surfaces.filter(hasTriangles)
    triangles += surfaces.reduce((sum, { indices }) => sum + indices.length / 3, 0)
    checkCount(file, triangles, LIMITS.triangles, 'triangles')
    if (surfaces.length > 0) checkPlace(file, transform, lineage, fallback)
    const placement = {
      surfaces,
      transform,
      solid: node.use !== 'decoration',
      convex: Boolean(hint.convex),
      anchor: node.anchor,
    }

    const origin = toTriple(node.pivot ? transformPoint(parent, fromTriple(node.pivot)) : transform.origin)
    let part = inherited
    if (node.use === 'collider' || hint.hidden) {
      const owner = node.owner ?? hint.name
      if (surfaces.length > 0) {
        if (sealed) part?.colliders.push(placement)
        else colliders.push({ name: hint.name, owner, within: part, origin, placement })
      }
    } else {
      const named = node.whole || !MADE_UP_NAME.test(hint.name)
      const separate = part ? named && !joins && !sealed : named || surfaces.length > 0
      if (separate) part = startPart(named ? hint.name : fallback, origin)
      if (part && surfaces.length > 0) {
        part.visible.push(placement)
        for (const name of [part.name, hint.name, node.name])
          if (!partsByNode.has(name)) partsByNode.set(name, part)
      }
    }
    const fragments = fragmentsOf(node)
    for (const child of node.children) {
      const hidden = hint.hidden && !child.name ? { ...child, name: node.name } : child
      visit(hidden, transform, part, fragments.has(child), sealed || Boolean(node.whole))
    }
    lineage.pop()
  }

  for (const node of nodes) visit(node, toAsset, undefined, false, false)
  for (const { name, owner, within, origin, placement } of colliders) {
    const names = ownerNames(owner)
    const part =
      within?.visible.length && names.includes(within.name)
        ? within
        : names.map((each) => partsByNode.get(each)).find(Boolean)
    if (part) part.colliders.push(placement)
    else parts.push({ name: name || fallback, origin, visible: [], colliders: [placement] })
  }
  return withUniqueNames(parts.filter(({ visible, colliders: own }) => visible.length + own.length > 0))
}

/** `lineage` runs from a root down to the node that `transform` places. */
function checkPlace(file: string, transform: Transform, lineage: SceneNode[], fallback: string): void {
  if (toMatrix(transform).every((value) => Math.abs(value) < LARGEST_SCALE)) return
  const faulty = lineage.findIndex((node) => toMatrix(node.transform).some(Number.isNaN))
  const name = lineage.findLast((node, at) => node.name && (faulty < 0 || at <= faulty))?.name ?? fallback
  if (faulty >= 0) throw misplaced(file, name)
  const reason = `has an object, "${name}", whose scale and those of its parents multiply to too large a number. Apply the scales, and export it again.`
  throw new InputError(file, reason)
}

function hasTriangles({ indices }: Surface): boolean {
  return indices.length > 0
}

/** The children that are only an empty node's own mesh, named after it: "HouseMesh", or "Wall_Brick_0". */
function fragmentsOf({ name, surfaces, children }: SceneNode): Set<SceneNode> {
  if (surfaces.length > 0 || !name) return new Set()
  const isFragment = (child: SceneNode): boolean =>
    child.children.length === 0 &&
    child.name.startsWith(name) &&
    /^([-_ ]?(mesh|geo|shape)|_.*_0|)$/is.test(child.name.slice(name.length))
  return new Set(children.filter(isFragment))
}

export function withUniqueNames(parts: Part[]): Part[] {
  const taken = new Set(parts.map(({ name }) => name))
  const copies = new Map<string, number>()
  return parts.map((part) => {
    let copy = copies.get(part.name) ?? 0
    copies.set(part.name, 1)
    if (copy === 0) return part
    do copy++
    while (taken.has(`${part.name} ${copy}`))
    copies.set(part.name, copy)
    return { ...part, name: `${part.name} ${copy}` }
  })
}
