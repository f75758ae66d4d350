import { invert, transformPoint } from '../../geometry/transform.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import { addObjects, tidy, updateObjects, withFields } from '../edits/objects.ts'
import { removeObjects } from '../edits/remove.ts'
import { UNHEARD } from '../edits/tell.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { cellsOf, paintedSchema, tilesOf, type PaintedCell } from '../shapes/painted.ts'
import { childrenOf, findObject } from '../structure.ts'
import { CellSet } from './cell-set.ts'
import type { FloorCell, Grid } from './floor.ts'

export const PAINTED_ROLES = ['safe', 'hazard', 'trigger'] as const
export type PaintedRole = (typeof PAINTED_ROLES)[number]

/** Floor heights are stored in these steps, so that a bumpy floor is still a few rectangles. */
const HEIGHT_STEP = 0.1
/** They round down unless within this share of a step, so that paint is never seen to float. */
const ROUNDS_UP = 0.25
const UPRIGHT = 1e-6

/** Undefined for anything but a painted volume, and for one that has been tipped, whose squares lie on no floor. */
export function gridOf(level: Level, id: string): Grid | undefined {
  const shape = findObject(level, id)?.shape
  const transform = worldTransformOf(level, id)
  const { x, y, z } = transform
  const isUpright = y.y > 0 && [x.y, z.y, y.x, y.z].every((part) => Math.abs(part) < UPRIGHT)
  return shape?.type === 'painted' && isUpright
    ? { cell: paintedSchema.shape.cell.parse(shape.cell), transform }
    : undefined
}

export function addVolume(level: Level, id: string, role: PaintedRole): Level {
  return addObjects(level, [{ id, shape: { type: 'painted', tiles: [] }, role: { type: role } }])
}

/** The cells are of the volume's own grid. */
export function paintCells(level: Level, id: string, added: FloorCell[]): Level {
  const toOwn = invert(worldTransformOf(level, id))
  return updateObjects(level, [id], (object) => {
    const all = new CellSet(storedCells(object))
    for (const { x, z, centre } of added)
      all.add({
        x,
        z,
        y: tidy(Math.floor(transformPoint(toOwn, centre).y / HEIGHT_STEP + ROUNDS_UP) * HEIGHT_STEP),
      })
    return withCells(object, all.cells)
  })
}

/** `isErased` is asked about the middle of each cell, in the world. A volume with nothing left is removed. */
export function eraseCells(
  level: Level,
  id: string,
  isErased: (centre: Vec3) => boolean,
  tell = UNHEARD,
): Level {
  const object = findObject(level, id)
  if (object?.shape?.type !== 'painted') return level
  const side = paintedSchema.shape.cell.parse(object.shape.cell)
  const transform = worldTransformOf(level, id)
  const cells = storedCells(object)
  const kept = cells.filter(
    ({ x, y, z }) => !isErased(transformPoint(transform, vec3((x + 0.5) * side, y, (z + 0.5) * side))),
  )
  if (kept.length === cells.length) return level
  if (kept.length === 0 && childrenOf(level, id).length === 0) return removeObjects(level, [id], tell)
  return updateObjects(level, [id], () =>
    withoutStrandedPoints(withCells(object, kept), new CellSet(kept), side),
  )
}

/** A return point left on bare floor would be taken for that of the nearest other patch. */
function withoutStrandedPoints(object: LevelObject, kept: CellSet, side: number): LevelObject {
  const { role } = object
  if (role?.type !== 'safe' || !role.returnPoints) return object
  const points = role.returnPoints.filter(({ position: [x, y, z] }) =>
    kept.has({ x: Math.floor(x / side), y, z: Math.floor(z / side) }),
  )
  return { ...object, role: withFields(role, { returnPoints: points.length > 0 ? points : undefined }) }
}

function storedCells({ shape }: LevelObject): PaintedCell[] {
  return shape?.type === 'painted' ? cellsOf(shape.tiles) : []
}

function withCells(object: LevelObject, cells: PaintedCell[]): LevelObject {
  return object.shape?.type === 'painted'
    ? { ...object, shape: { ...object.shape, tiles: tilesOf(cells) } }
    : object
}
