import type { Manifold, ManifoldToplevel } from 'manifold-3d'
import { boundsMeet, transformBounds, type Bounds } from '../geometry/bounds.ts'
import { compose, invert } from '../geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../geometry/triangle-mesh.ts'
import { loadModeller } from './modeller.ts'
import type { Placed } from './placement.ts'
import { makesHoles } from './schema/roles.ts'
import { builtMesh, isBlockout, type BlockoutShape } from './shapes/shapes.ts'

/** All that carving reads of an object. */
export type Blockout = Pick<Placed, 'transform'> & { object: { shape: BlockoutShape } }
export type PlacedBlockout = Placed & Blockout

/** The shape of an object less the cuts that overlap it, in its own space. */
export type Carve = (target: Blockout, cuts: Blockout[]) => TriangleMesh

/** A cut flush with a face, give or take rounding, must not leave a paper-thin skin there. */
const FLUSH = 1e-4

export function isCut(placed: Placed): placed is PlacedBlockout {
  return makesHoles(placed.object.role) && isBlockout(placed.object.shape)
}

/** Only plain blockout is cut, so that a door can stand in its doorway. */
export function isCuttable(placed: Placed): placed is PlacedBlockout {
  return placed.object.role === undefined && isBlockout(placed.object.shape)
}

export function blockoutBounds({ object, transform }: PlacedBlockout): Bounds {
  const [x, y, z] = object.shape.size.map((side) => side / 2)
  return transformBounds(transform, { min: [-x, -y, -z], max: [x, y, z] })
}

export function cutsThrough(target: PlacedBlockout, cuts: PlacedBlockout[]): PlacedBlockout[] {
  if (cuts.length === 0) return cuts
  const bounds = blockoutBounds(target)
  return cuts.filter((cut) => boundsMeet(bounds, blockoutBounds(cut)))
}

let loading: Promise<Carve> | undefined

/** A level without cuts never needs it. */
export function loadCarve(): Promise<Carve> {
  return (loading ??= loadModeller().then((modeller) => carve.bind(null, modeller)))
}

function carve(modeller: ManifoldToplevel, target: Blockout, cuts: Blockout[]): TriangleMesh {
  const toTarget = invert(target.transform)
  const holes = cuts.map(({ object: { shape }, transform }) => {
    const [x, y, z] = shape.size.map((side) => side + FLUSH)
    return transformMesh(compose(toTarget, transform), builtMesh({ ...shape, size: [x, y, z] }))
  })
  const solids: Manifold[] = []
  try {
    for (const { positions, indices } of [builtMesh(target.object.shape), ...holes]) {
      const mesh = new modeller.Mesh({
        numProp: 3,
        vertProperties: Float32Array.from(positions),
        triVerts: indices,
      })
      solids.push(new modeller.Manifold(mesh))
    }
    const rest = modeller.Manifold.difference(solids)
    solids.push(rest)
    const { vertProperties, triVerts } = rest.getMesh()
    return { positions: vertProperties.slice(), indices: triVerts.slice() }
  } finally {
    for (const solid of solids) solid.delete()
  }
}
