import { boundsOf, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { inwardNormals, type Point2 } from '../../geometry/polygon.ts'
import { fromTriple, type Triple } from '../../geometry/vec3.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { wallName } from '../shapes/outline-room.ts'
import { BOX_WALLS, roomPlanOf, USUAL_THICKNESS } from '../shapes/room-plan.ts'
import { roomSchema, type Room } from '../shapes/room.ts'
import { findObject } from '../structure.ts'
import { isSame, tidy, updateObjects, withFields } from './objects.ts'
import { recentre, SHAPE_PLACES } from './recentre.ts'

// Corners are X and Z in the room's own space. An edit gives undefined if walls would cross or have no room.

/** A corner, and the number of the old wall that the wall from it continues. */
type Corner = [at: Point2, wall: number]

/** The room round these corners, and where its middle is among them. */
export function roomRound(room: Room, corners: Point2[]): { shape: Room; centre: Triple } | undefined {
  const bounds = boundsOf(corners.flatMap(([x, z]) => [x, 0, z]))
  const [centre, [width, , depth]] = [centreOf(bounds), sizeOf(bounds)]
  const shape: Room = {
    ...room,
    size: [tidy(width, SHAPE_PLACES), room.size[1], tidy(depth, SHAPE_PLACES)],
    outline: corners.map(([x, z]) => [tidy(x - centre[0], SHAPE_PLACES), tidy(z - centre[2], SHAPE_PLACES)]),
  }
  if (!roomSchema.safeParse(shape).success) return undefined
  const least = Math.min(room.thickness ?? USUAL_THICKNESS, roomPlanOf(room).thickness)
  return roomPlanOf(shape).thickness >= least ? { shape, centre } : undefined
}

/** A corner that is put on its neighbour becomes one with it. */
export function moveCorner(level: Level, id: string, corner: number, to: Point2): Level | undefined {
  return reoutline(level, id, (corners) => corners.with(corner, [to, corner]))
}

export function addCorner(level: Level, id: string, wall: number, at: Point2): Level | undefined {
  return reoutline(level, id, (corners) => corners.toSpliced(wall + 1, 0, [at, wall]))
}

export function removeCorner(level: Level, id: string, corner: number): Level | undefined {
  return reoutline(level, id, (corners) => corners.toSpliced(corner, 1))
}

/** Outwards. Its ends slide along the walls beside it. Where one of those is in line with it, a new wall joins them. */
export function pushWall(level: Level, id: string, wall: number, by: number): Level | undefined {
  return reoutline(level, id, (corners) => {
    const normals = inwardNormals(corners.map(([at]) => at))
    const [a, b] = normals[wall]
    function slid(corner: number, neighbour: number): { to: Point2; isInLine: boolean } {
      const [[x, z], [c, d]] = [corners[corner][0], normals[neighbour]]
      const sine = a * d - b * c
      const isInLine = Math.abs(sine) < 0.1
      return {
        isInLine,
        to: isInLine ? [x - a * by, z - b * by] : [x - (d * by) / sine, z + (c * by) / sine],
      }
    }
    const next = (wall + 1) % corners.length
    const [start, end] = [slid(wall, (wall || corners.length) - 1), slid(next, next)]
    return corners.flatMap((corner, at): Corner[] => {
      if (at === wall) return start.isInLine ? [corner, [start.to, wall]] : [[start.to, wall]]
      if (at === next) return end.isInLine ? [[end.to, wall], corner] : [[end.to, next]]
      return [corner]
    })
  })
}

function reoutline(level: Level, id: string, change: (corners: Corner[]) => Corner[]): Level | undefined {
  const room = findObject(level, id)?.shape
  if (room?.type !== 'room') return undefined
  const before = roomPlanOf(room).outer.map((at, wall): Corner => [at, wall])
  const nameOf = ([at]: Corner): string => String(at.map((part) => tidy(part, 4)))
  const corners = change(before).filter(
    (corner, at, all) => nameOf(corner) !== nameOf(all[(at + 1) % all.length]),
  )
  if (isSame(corners.map(nameOf), before.map(nameOf))) return level
  const made = roomRound(
    room,
    corners.map(([at]) => at),
  )
  if (!made) return undefined
  const oldNames = corners.map(([, wall]) => (room.outline ? wallName(wall) : BOX_WALLS[wall]))
  return updateObjects(recentre(level, id, fromTriple(made.centre)), [id], (object) =>
    withFields(object, { shape: made.shape, faces: renamed(object.faces, oldNames) }),
  )
}

/** `oldNames` has, for each wall, the name that it had. */
function renamed(faces: LevelObject['faces'], oldNames: string[]): LevelObject['faces'] {
  const kept = (faces ?? []).flatMap((face) => {
    const [, inner = '', name] = /^(inner-)?(wall-\d+|back|right|front|left)$/.exec(face.name) ?? []
    if (name === undefined) return face
    return oldNames.flatMap((old, wall) => (old === name ? { ...face, name: inner + wallName(wall) } : []))
  })
  return kept.length > 0 ? kept : undefined
}
