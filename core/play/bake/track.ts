import { centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import {
  determinant,
  fromPose,
  toPose,
  transformPoint,
  transformVector,
  type Transform,
} from '../../geometry/transform.ts'
import {
  distance,
  fromTriple,
  normalize,
  toTriple,
  vec3,
  type Triple,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { FullRole } from '../../level/schema/roles.ts'
import type { Track } from '../baked.ts'
import { ticksIn } from '../ticks.ts'

type Door = Extract<FullRole, { type: 'door' }>
type Lift = Extract<FullRole, { type: 'lift' }>
type Way = Omit<Track, 'thing'>

const POINT: Bounds = { min: [0, 0, 0], max: [0, 0, 0] }

/** The way that a door or lift goes. `bounds` are in its own space. */
export function trackOf(
  { role, transform }: { role?: FullRole; transform: Transform },
  bounds = POINT,
): Way | undefined {
  if (role?.type === 'door')
    return {
      stops: [0, Math.max(1, ticksIn(role.duration))],
      lap: 0,
      path: doorPath(role, transform, bounds),
    }
  return role?.type === 'lift' ? liftWay(role, transform) : undefined
}

function doorPath({ motion, angle }: Door, transform: Transform, bounds: Bounds): Track['path'] {
  const [x, y, z] = sizeOf(bounds)
  // Its width runs along X, unless it was made side-on.
  const sideOn =
    distance(transformVector(transform, vec3(0, 0, z)), vec3()) >
    distance(transformVector(transform, vec3(x, 0, 0)), vec3())
  const across = (share: number): Vec3 => (sideOn ? vec3(0, 0, -z * share) : vec3(x * share, 0, 0))
  const side = motion.endsWith('left') ? -1 : 1
  if (motion.startsWith('hinge')) {
    const [middle, edge] = [centreOf(bounds), across(side / 2)]
    return {
      type: 'hinge',
      pivot: toTriple(transformPoint(transform, vec3(middle[0] + edge.x, middle[1], middle[2] + edge.z))),
      axis: toTriple(normalize(transform.y)),
      // Either way, a positive angle opens it towards its own -Z.
      angle: -side * angle * Math.sign(determinant(transform)),
    }
  }
  const way = motion === 'slide-up' ? vec3(0, y, 0) : motion === 'slide-down' ? vec3(0, -y, 0) : across(side)
  return { type: 'slide', offsets: [[0, 0, 0], toTriple(transformVector(transform, way))] }
}

function liftWay({ stops: own, speed }: Lift, transform: Transform): Way {
  const { rotation, scale } = toPose(transform)
  const axes = fromPose({ rotation, scale: [Math.sign(scale[0]), 1, 1] })
  const offsets: Triple[] = [
    [0, 0, 0],
    ...own.map((stop) => toTriple(transformVector(axes, fromTriple(stop)))),
  ]
  const stops = [0]
  offsets.forEach((offset, stop) => {
    const length = distance(fromTriple(offset), fromTriple(offsets[(stop + 1) % offsets.length]))
    stops.push(stops[stop] + Math.max(1, ticksIn(length / speed)))
  })
  return {
    stops: stops.slice(0, -1),
    lap: offsets.length > 2 ? stops[offsets.length] : 0,
    path: { type: 'slide', offsets },
  }
}
