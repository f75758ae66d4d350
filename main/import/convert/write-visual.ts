import { boundsOf, centreOf, sizeOf, unite } from '../../../core/geometry/bounds.ts'
import { compose, IDENTITY, type Transform } from '../../../core/geometry/transform.ts'
import { transformMesh } from '../../../core/geometry/triangle-mesh.ts'
import { fromTriple, type Triple } from '../../../core/geometry/vec3.ts'
import { toNodePose } from '../mesh/node-pose.ts'
import { forNormals, withNormals } from '../mesh/normals.ts'
import { tangentsOf } from '../mesh/tangents.ts'
import type { Anchor } from '../rig.ts'
import type { Surface } from '../scene.ts'
import type { Part, Placement } from './find-parts.ts'
import { GlbBuilder } from './glb-builder.ts'
import { toShare, writeMaterial } from './write-material.ts'
import { isMoved, writeRigs, type Rigged } from './write-rig.ts'

/** A mesh this many times its own size from its origin is moved there, to keep its detail in 32 bits. */
const FAR_SIZES = 8

/**
 * The GLB that the page draws, in pieces: a root node for each visible part, holding its meshes.
 * Those that clips move are marked, and stand again in a second scene, under the nodes that move them.
 */
export function writeVisual(parts: Part[]): Uint8Array[] {
  const glb = new GlbBuilder()
  const centres = new Map<Surface[], Triple>()

  function writePlacement(
    { surfaces, transform }: Pick<Placement, 'surfaces' | 'transform'>,
    extras?: object,
  ): number {
    const centre = centres.get(surfaces) ?? centreFor(surfaces)
    centres.set(surfaces, centre)
    const pose = toNodePose(compose(transform, { ...IDENTITY, origin: fromTriple(centre) }))
    if (!pose)
      return writePlacement(
        { surfaces: surfaces.map((each) => bake(transform, each)), transform: IDENTITY },
        extras,
      )
    const mesh = glb.share('meshes', surfaces, () => ({
      primitives: surfaces.map((surface) => writePrimitive(glb, surface, centre)),
    }))
    return glb.add('nodes', { mesh, ...pose, extras })
  }

  function riggedOf({ surfaces, anchor }: Placement & { anchor: Anchor }, part: string): Rigged {
    const { transform, deformed } = anchor
    function write(skin: number | undefined): number {
      if (!deformed) return writePlacement({ surfaces, transform }, { part })
      const mesh = glb.share('meshes', deformed.surfaces, () => ({
        primitives: deformed.surfaces.map((surface) => writePrimitive(glb, surface, [0, 0, 0])),
      }))
      const weights = deformed.weights.length > 0 ? deformed.weights : undefined
      return glb.add('nodes', {
        mesh,
        skin,
        weights,
        ...(skin === undefined && toNodePose(transform)),
        extras: { part },
      })
    }
    return { anchor, write }
  }

  const roots = parts
    .filter(({ visible }) => visible.length > 0)
    .map(({ name, visible }) =>
      glb.add('nodes', {
        name,
        extras: { part: name },
        children: visible.map((one) => writePlacement(one, isMoved(one) ? { moves: true } : undefined)),
      }),
    )
  const rigged = parts.flatMap(({ name, visible }) =>
    visible.filter(isMoved).map((one) => riggedOf(one, name)),
  )
  return glb.finish(roots, writeRigs(glb, rigged))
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
  const { positions, normals, indices, uvs, secondUvs, colours, joints, weights, targets, material } = shaded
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
      JOINTS_0: joints && glb.addAttribute(new Uint16Array(joints), 4),
      WEIGHTS_0: weights && glb.addAttribute(weights, 4),
    },
    targets: targets?.length
      ? targets.map((target) => ({
          POSITION: glb.addAttribute(target.positions, 3, boundsOf(target.positions)),
          NORMAL: glb.addAttribute(target.normals, 3),
        }))
      : undefined,
    indices: glb.addIndices(indices, local.length / 3),
    material: writeMaterial(glb, surface),
  }
}
