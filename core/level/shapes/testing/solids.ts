import type { TriangleMesh } from '../../../geometry/triangle-mesh.ts'
import { cross, dot } from '../../../geometry/vec3.ts'
import { facetsOf } from '../faces.ts'

export function volumeOf(mesh: TriangleMesh): number {
  return facetsOf(mesh).reduce((sum, { corners: [a, b, c] }) => sum + dot(a, cross(b, c)), 0) / 6
}

/** Whether each edge is run along once each way. */
export function isClosed({ indices }: TriangleMesh): boolean {
  const next = (at: number): number => indices[at % 3 === 2 ? at - 2 : at + 1]
  const edges = new Set([...indices].map((from, at) => `${from} ${next(at)}`))
  return edges.size === indices.length && [...indices].every((from, at) => edges.has(`${next(at)} ${from}`))
}
