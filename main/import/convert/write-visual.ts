import { boundsOf, centreOf, sizeOf, unite } from '../../../core/geometry/bounds.ts'
import { compose, IDENTITY, type Transform } from '../../../core/geometry/transform.ts'
import { transformMesh } from '../../../core/geometry/triangle-mesh.ts'
import { fromTriple, type Triple } from '../../../core/geometry/vec3.ts'
import { toNodePose } from '../mesh/node-pose.ts'
import { forNormals, withNormals } from '../mesh/normals.ts'
import { tangentsOf } from '../mesh/tangents.ts'
import type { Surface } from '../scene.ts'
import type { Part, Placement } from './find-parts.ts'
import { GlbBuilder } from './glb-builder.ts'
import { toShare, writeMaterial } from './write-material.ts'

/** A mesh this many times its own size from its origin is moved there, to keep its detail in 32 bits. */
const FAR_SIZES = 8

/** The GLB that the page draws, in pieces: a root node for each visible part, holding its meshes. */
export function writeVisual(parts: Part[]): Uint8Array[] {
  const glb = new GlbBuilder()
  const centres = new Map<Surface[], Triple>()

  function writePlacement({ surfaces, transform }: Pick<Placement, 'surfaces' | 'transform'>): number {
    const centre = centres.get(surfaces) ?? centreFor(surfaces)
    centres.set(surfaces, centre)
    const pose = toNodePose(compose(transform, { ...IDENTITY, origin: fromTriple(centre) }))
    if (!pose)
      return writePlacement({ surfaces: surfaces.map((each) => bake(transform, each)), transform: IDENTITY })
    const mesh = glb.share('meshes', surfaces, () => ({
      primitives: surfaces.map((surface) => writePrimitive(glb, surface, centre)),
    }))
    return glb.add('nodes', { mesh, ...pose })
  }

  const roots = parts
    .filter(({ visible }) => visible.length > 0)
    .map(({ name, visible }) =>
      glb.add('nodes', { name, extras: { part: name }, children: visible.map(writePlacement) }),
    )
  return glb.finish(roots)
}

function centreFor(surfaces: Surface[]): Triple {
  const bounds = unite(surfaces.map(({ positions }) => boundsOf(positions)))
  const centre = centreOf(bounds)
  return Math.max(...centre.map(Math.abs)) > FAR_SIZES * Math.max(...sizeOf(bounds)) ? centre : [0, 0, 0]
}

/** For a transform that a glTF node cannot hold. */
function bake(transform: Transform, surface: Surface): Surface {
  const normals =
    surface.normals &&
    transformMesh(forNormals(transform), { positions: surface.normals, indices: new Uint32Array() })
  return {
    ...surface,
    ...transformMesh(transform, surface),
    normals: normals && new Float32Array(normals.positions),
  }
}

function writePrimitive(glb: GlbBuilder, surface: Surface, centre: Triple): object {
  const shaded = withNormals(surface)
  const { positions, normals, indices, uvs, secondUvs, colours, material } = shaded
  const bumpUvs = material?.textures.normal && (material.textures.normal.uvSet ? secondUvs : uvs)
  const local = new Float32Array(positions.length)
  for (let at = 0; at < local.length; at++) local[at] = positions[at] - centre[at % 3]
  const coordinates = (values?: Float32Array): number | undefined =>
    values &&
    glb.addAttribute(
      values.map((value) => (Number.isFinite(value) ? value : 0)),
      2,
    )
  return {
    attributes: {
      POSITION: glb.addAttribute(local, 3, boundsOf(local)),
      NORMAL: glb.addAttribute(normals, 3),
      TANGENT: bumpUvs && glb.addAttribute(tangentsOf(shaded, bumpUvs), 4),
      TEXCOORD_0: coordinates(uvs),
      TEXCOORD_1: coordinates(uvs && secondUvs),
      COLOR_0: colours && glb.addAttribute(colours.map(toShare), 4),
    },
    indices: glb.addIndices(indices, local.length / 3),
    material: writeMaterial(glb, surface),
  }
}
