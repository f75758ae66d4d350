import { mergeMeshes, transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { transformPoint } from '../../geometry/transform.ts'
import { fromTriple, length, toTriple } from '../../geometry/vec3.ts'
import { cellsOf, paintedSchema, tileBounds, tilesOf, type PaintedCell } from '../../level/shapes/painted.ts'
import { filledRoomMesh } from '../../level/shapes/room.ts'
import type { BakedZone, Stance, Thing } from '../baked.ts'
import { behaviourOf } from '../roles/roles.ts'
import type { Cast, Member } from './cast.ts'
import { connectedCells, connectedMeshes } from '../../level/connected.ts'
import { boxRound, type Piece } from './pieces.ts'
import { ownBounds, type MeshList } from './things.ts'

/** A player this far over a plate stands on it, so that one set flush with the floor, or a little under, works. */
const OVER_PLATE = 0.1

/** A connected piece of a safe volume, before its return point is placed. */
export interface PatchShape {
  object: string
  mesh: TriangleMesh
  /** All that were moved by hand in its volume, in world space. */
  moved: Stance[]
}

export function zonesOf(
  cast: Cast,
  pieces: Piece[],
  things: Thing[],
  meshes: MeshList,
): { zones: BakedZone[]; patchShapes: PatchShape[] } {
  const zones: BakedZone[] = []
  const patchShapes: PatchShape[] = []
  cast.things.forEach((member, thing) => {
    const { role, id: object, transform } = member
    const { handle, arrival } = things[thing]
    const { form } = pieces[member.number]
    const behaviour = behaviourOf(member)
    if (role && behaviour.feelsFeet?.(role) && handle !== undefined) {
      zones.push({ thing, mesh: meshes.add(overPlate(member, meshes.list[handle])), by: 'standing' })
    } else if (role && behaviour.movedReturnPoints && form) {
      const moved = behaviour.movedReturnPoints(role).map(({ position, yaw }) => ({
        position: toTriple(transformPoint(transform, fromTriple(position))),
        yaw: arrival.yaw + yaw,
      }))
      for (const mesh of spacesOf(member, form, true)) {
        zones.push({
          thing,
          mesh: meshes.add(mesh),
          by: 'standing',
          patch: patchShapes.push({ object, mesh, moved }) - 1,
        })
      }
    } else if (member.body === 'volume' && form) {
      zones.push({ thing, mesh: meshes.add(spacesOf(member, form, false)[0]), by: 'touch' })
    }
  })
  return { zones, patchShapes }
}

/** The closed space of a volume: in one piece or, with `apart`, one for each connected patch. */
function spacesOf(
  { object: { shape }, transform }: Member,
  form: TriangleMesh,
  apart: boolean,
): TriangleMesh[] {
  // As a volume, a room is the space in it as well as its walls.
  if (shape?.type === 'room') return [transformMesh(transform, filledRoomMesh(shape))]
  if (shape?.type !== 'painted') return apart && shape?.type === 'mesh' ? connectedMeshes(form) : [form]
  const painted = paintedSchema.parse(shape)
  const cells = cellsOf(painted.tiles)
  const spaceOver = (patch: PaintedCell[]): TriangleMesh =>
    transformMesh(transform, mergeMeshes(tilesOf(patch).map((tile) => boxRound(tileBounds(painted, tile)))))
  return (apart ? connectedCells(cells) : [cells]).map(spaceOver)
}

function overPlate(member: Member, form: TriangleMesh): TriangleMesh {
  const { min, max } = ownBounds(member, form)
  const top = max[1] + OVER_PLATE / length(member.transform.y)
  return transformMesh(member.transform, boxRound({ min, max: [max[0], top, max[2]] }))
}
