import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { Part } from './part.ts'
import { refuse } from '../geometry/refuse.ts'
import { MovingPart, type Clock, type SolidMesh } from './solid.ts'

export interface WorldMesh extends TriangleMesh {
  /** An object number for each triangle. Without it, all are 0. */
  objects?: Uint32Array
}

/** All that a world holds, and the numbering of its triangles. */
export class Parts {
  readonly fixed: Part
  readonly solids: MovingPart[] = []
  readonly clock: Clock = { now: 0 }
  triangleCount: number
  private readonly objects: Uint32Array | undefined

  constructor(mesh: WorldMesh) {
    const { objects } = mesh
    this.fixed = new Part(mesh, 0)
    this.triangleCount = this.fixed.count
    if (objects && objects.length !== this.triangleCount) {
      refuse('The length of objects', `the number of triangles, ${this.triangleCount}`, objects.length)
    }
    this.objects = objects?.slice()
  }

  addSolid(mesh: SolidMesh): MovingPart {
    const solid = new MovingPart(mesh, this.triangleCount, this.clock)
    this.solids.push(solid)
    this.triangleCount += solid.count
    return solid
  }

  solidOf(triangle: number): MovingPart | undefined {
    if (triangle < this.fixed.count) return undefined
    let low = 0
    for (let high = this.solids.length - 1; low < high;) {
      const middle = (low + high + 1) >>> 1
      if (this.solids[middle].first <= triangle) low = middle
      else high = middle - 1
    }
    return this.solids[low]
  }

  objectOf(triangle: number): number {
    return this.solidOf(triangle)?.object ?? this.objects?.[triangle] ?? 0
  }
}
