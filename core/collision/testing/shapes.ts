import { fromPose, type Pose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'

export const tan = (degrees: number) => Math.tan((degrees * Math.PI) / 180)

/** A convex polygon, as a fan. */
export function polygon(...corners: Triple[]): TriangleMesh {
  const indices = corners.slice(2).flatMap((_, n) => [0, n + 1, n + 2])
  return { positions: new Float64Array(corners.flat()), indices: new Uint32Array(indices) }
}

/** A convex outline in x and y, drawn out along z. */
export function prism(outline: [number, number][], from = -20, to = 20): TriangleMesh {
  const sides = outline.map(([x, y], n) => {
    const [nextX, nextY] = outline[(n + 1) % outline.length]
    return polygon([x, y, from], [nextX, nextY, from], [nextX, nextY, to], [x, y, to])
  })
  const ends = [from, to].map((z) => polygon(...outline.map(([x, y]): Triple => [x, y, z])))
  return mergeMeshes([...sides, ...ends])
}

export function box([left, bottom, back]: Triple, [right, top, front]: Triple): TriangleMesh {
  return prism(
    [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ],
    back,
    front,
  )
}

export const floor = (half = 40) => box([-half, -1, -half], [half, 0, half])

/** Rises along +x from the origin. */
export const ramp = (degrees: number, height = 4) =>
  prism([
    [0, 0],
    [height / tan(degrees), height],
    [height / tan(degrees) + 20, height],
    [height / tan(degrees) + 20, 0],
  ])

/** Rises along +x from the origin to a landing. */
export function stairs(count: number, rise = 0.18, run = 0.28, halfWidth = 20): TriangleMesh {
  const end = (n: number) => (n === count - 1 ? 40 : (n + 1) * run)
  return mergeMeshes(
    Array.from({ length: count }, (_, n) =>
      box([n * run, 0, -halfWidth], [end(n), (n + 1) * rise, halfWidth]),
    ),
  )
}

/** A square of square tiles, centred on the origin. */
export function tiles(
  across: number,
  size: number,
  heightAt: (x: number, z: number) => number = () => 0,
): TriangleMesh {
  const positions = new Float64Array((across + 1) * (across + 1) * 3)
  const indices = new Uint32Array(across * across * 6)
  for (let row = 0; row <= across; row++) {
    for (let column = 0; column <= across; column++) {
      const [x, z] = [(column - across / 2) * size, (row - across / 2) * size]
      const at = row * (across + 1) + column
      const below = at + across + 1
      positions.set([x, heightAt(x, z), z], at * 3)
      if (row < across && column < across)
        indices.set([at, below, at + 1, at + 1, below, below + 1], (row * across + column) * 6)
    }
  }
  return { positions, indices }
}

export const posed = (pose: Pose, mesh: TriangleMesh) => transformMesh(fromPose(pose), mesh)
