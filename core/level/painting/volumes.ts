import { invert, transformPoint } from '../../geometry/transform.ts'
import { fromTriple, length, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { connectedCells } from '../connected.ts'
import { addObjects, tidy, updateObjects, withFields } from '../edits/objects.ts'
import { removeObjects } from '../edits/remove.ts'
import { UNHEARD } from '../edits/tell.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { hasReturnPoints } from '../schema/roles.ts'
import { cellsOf, paintedSchema, tileBounds, tilesOf, type PaintedCell } from '../shapes/painted.ts'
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
  const shape = paintedSchema.parse(object.shape)
  const side = shape.cell
  const transform = worldTransformOf(level, id)
  const cells = storedCells(object)
  const kept = cells.filter(
    ({ x, y, z }) => !isErased(transformPoint(transform, vec3((x + 0.5) * side, y, (z + 0.5) * side))),
  )
  if (kept.length === cells.length) return level
  if (kept.length === 0 && childrenOf(level, id).length === 0) return removeObjects(level, [id], tell)
  const { role } = object
  const erased = withCells(object, kept)
  if (!hasReturnPoints(role) || !role.returnPoints) return updateObjects(level, [id], () => erased)

  // A point goes with the paint under it. One on bare floor goes with its patch, or another would take it.
  const [before, after] = [cells, kept].map(connectedCells)
  const [wasPainted, isPainted] = [cells, kept].map((all) => new CellSet(all))
  const points = role.returnPoints.filter(({ position }) => {
    const under = cellUnder(shape.cell, fromTriple(position))
    if (wasPainted.has(under)) return isPainted.has(under)
    const [was, is] = [before, after].map((patches) => nearestPatch(shape, patches, fromTriple(position)))
    return is && new CellSet(was).has(is[0])
  })
  if (points.length < role.returnPoints.length)
    tell(`A return point that you placed in "${id}" went with its paint.`)
  const returnPoints = points.length > 0 ? points : undefined
  return updateObjects(level, [id], () => ({ ...erased, role: withFields(role, { returnPoints }) }))
}

function cellUnder(side: number, { x, y, z }: Vec3): PaintedCell {
  return { x: Math.floor(x / side), y, z: Math.floor(z / side) }
}

/** The one with the nearest corner, as baking judges it. */
function nearestPatch(
  shape: Parameters<typeof tileBounds>[0],
  patches: PaintedCell[][],
  point: Vec3,
): PaintedCell[] | undefined {
  const gapTo = (tile: ReturnType<typeof tilesOf>[number]): number => {
    const { min, max } = tileBounds(shape, tile)
    const [x, y, z] = toTriple(point).map((part, axis) =>
      Math.min(Math.abs(part - min[axis]), Math.abs(part - max[axis])),
    )
    return length(vec3(x, y, z))
  }
  const gaps = patches.map((patch) =>
    tilesOf(patch).reduce((least, tile) => Math.min(least, gapTo(tile)), Infinity),
  )
  return patches.at(gaps.indexOf(Math.min(...gaps)))
}

function storedCells({ shape }: LevelObject): PaintedCell[] {
  return shape?.type === 'painted' ? cellsOf(shape.tiles) : []
}

function withCells(object: LevelObject, cells: PaintedCell[]): LevelObject {
  return object.shape?.type === 'painted'
    ? { ...object, shape: { ...object.shape, tiles: tilesOf(cells) } }
    : object
}
