import { z } from 'zod'
import { boundsRoundPoints, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { edgesOf, polyhedronOf, type Polyhedron } from '../../geometry/polyhedron.ts'
import { fromTriple, toTriple, type Triple } from '../../geometry/vec3.ts'
import { point, size, whenSound } from '../schema/values.ts'
import { facesOf, nameFlatFaces, type FacedMesh } from './faces.ts'

export const MOST_BRUSH_POINTS = 256

const CUBE = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])))

export const brushSchema = z
  .object({
    type: z.literal('brush'),
    size,
    points: z
      .array(point)
      .min(4)
      .max(MOST_BRUSH_POINTS)
      .refine((points) => polyhedronOf(points.map(fromTriple)) !== undefined, {
        error: 'must not all lie in one plane: a brush is at least 1 mm thick',
        ...whenSound,
      })
      .meta({
        format: 'hidden',
        examples: [CUBE],
        description: 'The brush is their convex hull, stretched to fill its size.',
      }),
  })
  .meta({ title: 'Brush', description: 'Any convex solid.' })

export type Brush = z.output<typeof brushSchema>

/** Before it is stretched. */
interface Hull {
  solid: Polyhedron
  mesh: FacedMesh
}

const hulls = new WeakMap<Triple[], Hull>()

function hullOf(points: Triple[]): Hull {
  let hull = hulls.get(points)
  if (!hull) {
    const solid = polyhedronOf(points.map(fromTriple))
    if (!solid) throw new RangeError('The points of a brush must not all lie in one plane.')
    const positions = Float64Array.from(solid.vertices.flatMap(toTriple))
    // A face is named by its largest triangle, since rounding tilts the slender ones.
    const largest = Uint32Array.from(solid.faces.flatMap(({ triangles }) => triangles[0]))
    const names = facesOf(nameFlatFaces({ positions, indices: largest }))
    const indices = Uint32Array.from(solid.faces.flatMap(({ triangles }) => triangles.flat()))
    const faces = solid.faces.flatMap(({ triangles }, at) => triangles.map(() => names[at]))
    hulls.set(points, (hull = { solid, mesh: { positions, indices, faces } }))
  }
  return hull
}

export function brushMesh({ size, points }: Brush): FacedMesh {
  const { solid, mesh } = hullOf(points)
  const bounds = boundsRoundPoints(solid.vertices)
  const [centre, sides] = [centreOf(bounds), sizeOf(bounds)]
  const stretched = (value: number, axis: number): number =>
    ((value - centre[axis]) / sides[axis]) * size[axis]
  return { ...mesh, positions: mesh.positions.map((value, at) => stretched(value, at % 3)) }
}

/** The two ends of each edge, in its own space. */
export function brushEdges(brush: Brush): Triple[] {
  const { positions } = brushMesh(brush)
  return edgesOf(hullOf(brush.points).solid)
    .flat()
    .map((at) => [positions[3 * at], positions[3 * at + 1], positions[3 * at + 2]])
}
