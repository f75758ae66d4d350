import { TRIANGLE_SIZE } from '../geometry/face.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { buildTree, type Tree } from './build-tree.ts'
import { requireMesh } from './refuse.ts'
import type { Region } from './region.ts'
import { searchPath, searchRegion, type Path, type Visitor } from './search-tree.ts'

/** A mesh with its tree: the static world, or one solid. Visitors get the part's own triangle numbers. */
export class Part {
  /** The world's number for this part's triangle 0. */
  readonly first: number
  readonly count: number
  readonly corners: Float64Array
  private readonly tree: Tree

  constructor(mesh: TriangleMesh, first: number) {
    requireMesh(mesh)
    const { positions, indices } = mesh
    this.first = first
    this.count = indices.length / 3
    this.corners = new Float64Array(indices.length * 3)
    for (let corner = 0; corner < indices.length; corner++) {
      for (let axis = 0; axis < 3; axis++)
        this.corners[corner * 3 + axis] = positions[indices[corner] * 3 + axis]
    }
    this.tree = buildTree(this.corners)
  }

  /** Writes the triangle's corners in world space. */
  writeCorners(triangle: number, into: Float64Array, at: number): void {
    for (let n = 0; n < TRIANGLE_SIZE; n++) into[at + n] = this.corners[triangle * TRIANGLE_SIZE + n]
  }

  searchRegion(region: Region, visitor: Visitor): void {
    searchRegion(this.tree, region, visitor)
  }

  /** May change the path's frame, but not its length. */
  searchPath(path: Path, visitor: Visitor): void {
    searchPath(this.tree, path, visitor)
  }
}
