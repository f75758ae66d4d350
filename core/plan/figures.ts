import { boundsOf, centreOf, cornersOf, sizeOf, unite, type Bounds } from '../geometry/bounds.ts'
import { encloses, signedArea, type Point2 } from '../geometry/polygon.ts'
import { transformPoint, transformVector, type Transform } from '../geometry/transform.ts'
import { mergeMeshes, type TriangleMesh } from '../geometry/triangle-mesh.ts'
import { add, fromTriple, normalize, vec3, type Vec3 } from '../geometry/vec3.ts'
import { roomPlanOf } from '../level/shapes/room-plan.ts'
import type { Room } from '../level/shapes/room.ts'
import type { Member } from '../play/bake/cast.ts'
import { ownBounds } from '../play/bake/things.ts'
import { trackOf } from '../play/bake/track.ts'
import type { Track } from '../play/baked.ts'
import { behaviourOf, traitsOf } from '../play/roles/roles.ts'
import { turnAbout } from '../play/tracks.ts'
import { Edges } from './edges.ts'
import { flightFigure, flightOf } from './flights.ts'
import { eachTriangle, upwardArea, type Part } from './parts.ts'
import {
  apart,
  between,
  isOn,
  middleOf,
  rectangleRound,
  type Figure,
  type Line,
  type Storey,
  type Stroke,
} from './plan.ts'
import type { Regions } from './regions.ts'
import { closed } from './section.ts'
import { SIGNS } from './signs.ts'

/** In metres. Something lower than this over the floor is a floor or a mat, and is not named. */
const LOWEST_FURNITURE = 0.3
const WIDEST_FURNITURE = 6
const RUNG = 0.12

const flat = ({ x, z }: Vec3): Point2 => [x, z]

/** The symbols and names of one storey. */
export function figuresOf(
  parts: Part[],
  fittings: ReadonlySet<Part>,
  storey: Storey,
  regions: Regions,
): Figure[] {
  const owned = new Map<Member | undefined, Part[]>()
  for (const part of parts) {
    const { thing } = part.member
    if (thing?.role) owned.set(thing, [...(owned.get(thing) ?? []), part])
  }
  const roomNames = namesOfRooms(parts)
  const shaped = new Set(parts.flatMap(({ member }) => (member.object.shape ? member.id : [])))

  return parts.flatMap((part): Figure | Figure[] => {
    const { member, bounds } = part
    const { id, role, object } = member
    const flight = flightOf(part)
    if (flight) return flightFigure(part, flight, storey) ?? []
    if (role) return roleFigure(part, owned.get(member) ?? [part], storey, regions) ?? []
    if (object.shape?.type === 'room') return roomFigure(part, roomNames.get(id) ?? id, storey) ?? []
    const [x, y, z] = centreOf(bounds)
    if (object.light) return isOn(storey, y) ? { id, kind: 'light', strokes: [], at: [x, z] } : []

    const [width, , depth] = sizeOf(bounds)
    const isFurniture =
      part.built &&
      !shaped.has(object.parent ?? '') &&
      isOn(storey, bounds.min[1]) &&
      bounds.max[1] > storey.floor + LOWEST_FURNITURE &&
      (bounds.max[1] < storey.cut || fittings.has(part)) &&
      Math.max(width, depth) < WIDEST_FURNITURE
    if (!isFurniture || !part.mesh) return []
    const within = footprintOf(member.transform, ownBounds(member, part.mesh), regions)
    return { id, kind: 'furniture', strokes: [], at: [x, z], within, name: id }
  })
}

/** A room that is the only one in a plain group goes by the group's name. */
function namesOfRooms(parts: Part[]): Map<string, string> {
  const groups = new Map<string, string[]>()
  for (const { member } of parts) if (!member.object.shape) groups.set(member.id, [])
  for (const { id, object } of parts.map(({ member }) => member))
    if (object.shape?.type === 'room') groups.get(object.parent ?? '')?.push(id)
  return new Map([...groups].flatMap(([group, rooms]) => (rooms.length === 1 ? [[rooms[0], group]] : [])))
}

function insideOf(room: Room, transform: Transform): Line {
  return roomPlanOf(room).inner.map(([x, z]) => flat(transformPoint(transform, vec3(x, 0, z))))
}

/** Those that are cut at this height, but stand in a room and stop short of its ceiling, such as a wardrobe. */
export function fittingsAmong(parts: Part[], height: number): Set<Part> {
  const cut = parts.filter(({ bounds }) => bounds.min[1] <= height && bounds.max[1] > height)
  const rooms = cut.flatMap(({ member: { object, transform }, bounds }) =>
    object.shape?.type === 'room'
      ? {
          inside: insideOf(object.shape, transform),
          ceiling: bounds.max[1] - roomPlanOf(object.shape).thickness,
        }
      : [],
  )
  const isFitting = ({ member, bounds }: Part): boolean =>
    member.object.shape?.type !== 'room' &&
    rooms.some(
      ({ inside, ceiling }) =>
        bounds.max[1] < ceiling - LOWEST_FURNITURE && encloses(inside, flat(fromTriple(centreOf(bounds)))),
    )
  return new Set(cut.filter(isFitting))
}

function roomFigure({ member, bounds }: Part, name: string, storey: Storey): Figure | undefined {
  const { id, object, transform } = member
  if (
    object.shape?.type !== 'room' ||
    bounds.min[1] > storey.cut ||
    bounds.max[1] <= storey.floor + LOWEST_FURNITURE
  )
    return undefined
  const within = insideOf(object.shape, transform)
  const note = `${Math.abs(signedArea(within)).toFixed(1)} m²`
  return { id, kind: 'room', strokes: [], at: middleOf(rectangleRound(within)), within, name, note }
}

function roleFigure({ member }: Part, parts: Part[], storey: Storey, regions: Regions): Figure | undefined {
  const { id, role, transform, body } = member
  if (!role) return undefined
  const traits = traitsOf(role)
  const { drawn, named } = SIGNS[role.type]
  const own = parts.filter((part) => part.mesh && (body !== 'volume' || part.member === member))
  const mesh = mergeMeshes(own.flatMap((part) => part.mesh ?? []))
  const figure = { id, kind: role.type, name: named ? id : undefined }
  if (own.length === 0 || drawn === 'nothing') {
    if (drawn === 'nothing' || !isOn(storey, transform.origin.y)) return undefined
    const ahead = add(transform.origin, normalize(transformVector(transform, vec3(0, 0, -1))))
    const strokes: Stroke[] = traits.starts
      ? [{ pen: 'arrow', points: [transform.origin, ahead].map(flat) }]
      : []
    return { ...figure, strokes, at: flat(transform.origin) }
  }

  const { min, max } = unite(own.map(({ bounds }) => bounds))
  const box = ownBounds(member, mesh)

  const footprint = footprintOf(transform, box, regions)
  const at = middleOf(rectangleRound(footprint))
  const path = trackOf(member, box)?.path
  const isCut = min[1] <= storey.cut && max[1] > storey.cut
  const isHere =
    isCut || isOn(storey, body === 'volume' ? (min[1] + max[1]) / 2 : Math.min(max[1], min[1] + 0.5))

  if (drawn === 'platform') {
    const stops = path?.type === 'slide' ? path.offsets : [[0, 0, 0]]
    const strokes = stops.flatMap(([x, y, z], stop) =>
      isOn(storey, max[1] + y)
        ? platform(
            footprint.map(([u, v]) => [u + x, v + z]),
            stop === 0,
          )
        : [],
    )
    const middles = stops.map(([x, , z]): Point2 => [at[0] + x, at[1] + z])
    if (strokes.length === 0) return undefined
    const travel: Stroke[] = middles.some((middle) => apart(middle, at) > 0.1)
      ? [{ pen: 'overhead', points: middles }]
      : []
    return { ...figure, strokes: [...strokes, ...travel], at: middleOf(rectangleRound(strokes[0].points)) }
  }
  if (drawn === 'rungs')
    return isHere || isOn(storey, max[1]) ? { ...figure, strokes: rungs(footprint), at } : undefined
  if (drawn === 'glass')
    return isCut
      ? {
          ...figure,
          strokes: [
            { pen: 'glass', points: footprint },
            { pen: 'fine', points: axisOf(footprint) },
          ],
          at,
        }
      : undefined
  if (!isHere) return undefined
  if (drawn === 'leaf' && path) {
    const locked = behaviourOf(member).isLock?.({ role })
    return { ...figure, strokes: door(footprint, path, at, min[1]), at, locked }
  }
  const pen = body === 'volume' ? 'zone' : 'body'
  const outline = outlineOf(mesh, regions)
  const largest = outline.reduce((best, loop) => (signedArea(loop) > signedArea(best) ? loop : best), [])
  return {
    ...figure,
    strokes: outline.filter((loop) => signedArea(loop) > 0).map((points) => ({ pen, points })),
    rise: body === 'volume' ? max[1] - storey.floor : undefined,
    at: largest.length > 0 ? middleOf(rectangleRound(largest)) : at,
  }
}

/** Its shadow, straight down. */
function outlineOf(mesh: TriangleMesh, regions: Regions): Line[] {
  const edges = new Edges()
  eachTriangle(mesh, [-Infinity, Infinity], (a, b, c) => {
    if (upwardArea(a, b, c) <= 1e-9) return
    for (const [from, to] of [
      [b, a],
      [c, b],
      [a, c],
    ])
      edges.add(flat(from), flat(to))
  })
  return regions.unite(edges.chain().loops)
}

/** The shadow of a box. One with no thickness is given a little. */
function footprintOf(transform: Transform, { min, max }: Bounds, regions: Regions): Line {
  const box = boundsOf([...min, ...max.map((side, axis) => Math.max(side, min[axis] + 0.01))])
  return regions.hull(cornersOf(box).map((corner) => flat(transformPoint(transform, corner))))
}

/** The corners of a footprint, such that the first two are a long side. */
function longWays(footprint: Line): Line {
  const [a, b, c] = footprint
  return apart(a, b) >= apart(b, c) ? footprint : [...footprint.slice(1), a]
}

/** Down the middle of a footprint, the long way. */
function axisOf(footprint: Line): Line {
  const [a, b, c, d = c] = longWays(footprint)
  return [between(a, d, 0.5), between(b, c, 0.5)]
}

function rungs(footprint: Line): Stroke[] {
  const [a, b, c, d = c] = longWays(footprint)
  const count = Math.min(8, Math.max(3, Math.round(apart(b, c) / RUNG)))
  const lines = Array.from({ length: count - 1 }, (_, at): Stroke => {
    const share = (at + 1) / count
    return { pen: 'fine', points: [between(a, d, share), between(b, c, share)] }
  })
  return [{ pen: 'body', points: footprint }, ...lines]
}

/** The crossed box of a lift, dashed at a stop where it does not start. */
function platform(footprint: Line, starts: boolean): Stroke[] {
  const [a, b, c, d = c] = footprint
  const pen = starts ? 'fine' : 'overhead'
  return [
    starts ? { pen: 'body', points: footprint } : { pen, points: closed(footprint) },
    { pen, points: [a, c] },
    { pen, points: [b, d] },
  ]
}

/** A hinged leaf stands open, with the arc that it sweeps. One that slides is shut, and shows where it goes. */
function door(footprint: Line, path: Track['path'], at: Point2, foot: number): Stroke[] {
  if (path.type === 'hinge') {
    const pivot = fromTriple(path.pivot)
    const turned = (share: number, [x, z]: Point2): Point2 =>
      flat(transformPoint(turnAbout(pivot, fromTriple(path.axis), share * path.angle), vec3(x, foot, z)))
    const tip = between(flat(pivot), at, 2)
    return [
      { pen: 'overhead', points: [flat(pivot), tip] },
      { pen: 'fine', points: Array.from({ length: 25 }, (_, n) => turned(n / 24, tip)) },
      { pen: 'body', points: footprint.map((corner) => turned(1, corner)) },
    ]
  }
  const [x, , z] = path.offsets[1]
  const leaf: Stroke = { pen: 'body', points: footprint }
  const travel = apart([x, z], [0, 0])
  // Rising or sinking, it is drawn as a portcullis is.
  if (travel < 0.05) return [leaf, { pen: 'overhead', points: axisOf(footprint) }]
  const [a, b, c] = longWays(footprint)
  const aside = (apart(b, c) / 2 + 0.3) / apart(a, b)
  const beside = (share: number): Point2 => [
    at[0] + x * share + (b[1] - a[1]) * aside,
    at[1] + z * share - (b[0] - a[0]) * aside,
  ]
  return [
    { pen: 'overhead', points: closed(footprint.map(([u, v]) => [u + x, v + z])) },
    leaf,
    { pen: 'arrow', points: [beside(-0.3), beside(0.4)] },
  ]
}
