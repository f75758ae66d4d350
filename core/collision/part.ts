import { TRIANGLE_SIZE, type Face } from '../geometry/face.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import type { BoxList } from './box-list.ts'
import { BOX_SIZE, buildTree, type Tree } from './build-tree.ts'
import { requireMesh } from '../geometry/refuse.ts'
import type { Region } from './region.ts'
import { searchPath, searchRegion, type Path, type LeafVisitor } from './search-tree.ts'

/** A mesh with its tree: the static world, or one solid. Its methods take its own triangle numbers. */
export class Part {
  /** The world's number for this part's triangle 0. */
  readonly first: number
  readonly count: number
  readonly corners: Float64Array
  readonly tree: Tree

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

  /** Sets the face to the triangle in world space. False if it is degenerate. */
  readFace(triangle: number, face: Face): boolean {
    return face.read(this.corners, triangle * TRIANGLE_SIZE)
  }

  addTriangleBox(triangle: number, list: BoxList): void {
    list.addTriangle(this.corners, triangle * TRIANGLE_SIZE)
  }

  addLeafBox(node: number, list: BoxList): void {
    list.addBox(this.tree.boxes, node * BOX_SIZE)
  }

  searchRegion(region: Region, visitor: LeafVisitor): void {
    searchRegion(this.tree, region, visitor)
  }

  /** May change the path's frame, but not its length. */
  searchPath(path: Path, visitor: LeafVisitor): void {
    searchPath(this.tree, path, visitor)
  }
}
