import { Plane, Triangle, Vector3, type Box3, type Color, type Matrix4 } from 'three'
import type { Faces } from './shadows/atlas.ts'
import type { Caster } from './shadows/casters.ts'

/** A lamp in its object's space. It shines along -Z of its matrix. */
export interface LampSource {
  type: 'point' | 'spot'
  color: string
  intensity: number
  range: number
  angle: number
  matrix: Matrix4
}

/** A lamp that is on, as it stands in the world. */
export interface Lamp {
  source: LampSource
  /** The parts of its own object. */
  owners: unknown[]
  color: Color
  position: Vector3
  direction: Vector3
}

/** The last of the lamps that shine fade over this share of the way from the nearest to the first that does not. */
const FADE = 0.25
/** In metres: the longest side of what may be a bulb or a lantern. */
const LARGEST_HOUSING = 2

const size = new Vector3()

/**
 * The lamps that matter most from here, and how much of its light each gives. A lamp has faded to nothing by
 * the time that another takes its place. That depends on the eye's position alone, and not on time.
 */
export function chooseLamps(lamps: Lamp[], eye: Vector3, most: number): { lamp: Lamp; share: number }[] {
  if (lamps.length <= most) return lamps.map((lamp) => ({ lamp, share: 1 }))
  const ranked = lamps
    .map((lamp) => ({ lamp, remoteness: lamp.position.distanceTo(eye) - lamp.source.range / 2 }))
    .sort((a, b) => a.remoteness - b.remoteness)
  const limit = ranked[most].remoteness
  const band = FADE * (limit - ranked[0].remoteness)
  return ranked
    .slice(0, most)
    .map(({ lamp, remoteness }) => ({ lamp, share: band > 0 ? Math.min(1, (limit - remoteness) / band) : 1 }))
}

export function houses(box: Box3, lamp: Vector3): boolean {
  return box.containsPoint(lamp) && isSmall(box)
}

/**
 * A lamp shines out of its own object, and out of any small solid that it is in. A hollow one has faces that
 * look inwards, and those do stop it.
 */
export function facesAgainst({ owners, position }: Lamp, caster: Caster): Faces {
  if (!owners.includes(caster.owner) && !houses(caster.box, position)) return 'both'
  // Software rendering lets slivers through when it culls the faces of something so near.
  return facesPoint(caster, position) ? 'front' : 'none'
}

function facesPoint({ geometry, matrix }: Caster, point: Vector3): boolean {
  const local = point.clone().applyMatrix4(matrix.clone().invert())
  const { index, attributes } = geometry
  const [triangle, plane] = [new Triangle(), new Plane()]
  const vertex = (corner: number): number => index?.getX(corner) ?? corner
  for (let at = 0; at < (index ?? attributes.position).count; at += 3) {
    triangle.setFromAttributeAndIndices(attributes.position, vertex(at), vertex(at + 1), vertex(at + 2))
    if (triangle.getPlane(plane).distanceToPoint(local) > 0) return true
  }
  return false
}

function isSmall(box: Box3): boolean {
  box.getSize(size)
  return Math.max(size.x, size.y, size.z) <= LARGEST_HOUSING
}
