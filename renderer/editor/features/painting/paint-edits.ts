import { Vector3, type Ray } from 'three'
import type { Vec3 } from '../../../../core/geometry/vec3.ts'
import { freshId } from '../../../../core/level/edits/objects.ts'
import type { CellSet } from '../../../../core/level/painting/cell-set.ts'
import type { Floor, FloorCell } from '../../../../core/level/painting/floor.ts'
import { MOST_SPREAD } from '../../../../core/level/painting/spread.ts'
import {
  addVolume,
  eraseCells,
  gridOf,
  paintCells,
  type PaintedRole,
} from '../../../../core/level/painting/volumes.ts'
import { findObject } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import { isLocked } from '../../viewport/tools/selection-frame.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { brushRadius } from './paint-settings.ts'

/** A painted volume of the kind being painted, which is in sight and not locked. */
function takesPaint({ editor, level }: Viewport, role: PaintedRole, id: string): boolean {
  const object = findObject(editor.level, id)
  const isOfKind = object?.shape?.type === 'painted' && object.role?.type === role
  return isOfKind && level.drawn.get(id)?.[0].visible === true && !isLocked(editor, id)
}

/** The volume that paint is added to: the selected one, or else the one under the pointer. With neither, a new one is made. */
export function volumeFor(viewport: Viewport, role: PaintedRole, ray: Ray): string | undefined {
  const { editor } = viewport
  const behind = viewport.pickSurface(ray)?.distance ?? Infinity
  const under = viewport
    .pickAll(ray, ({ look }) => look.kind === 'ghost')
    .filter(({ distance }) => distance <= behind)
  const candidates = [...editor.selection, ...under.map(({ drawn }) => drawn.placed.owner)]
  return candidates.find((id) => takesPaint(viewport, role, id) && gridOf(editor.level, id))
}

export function paint(
  editor: Editor,
  volume: string | undefined,
  role: PaintedRole,
  floor: Floor,
  { cells }: CellSet<FloorCell>,
): void {
  if (cells.length === 0) return editor.notify('Paint goes on solid floor, and there is none there.')

  const id = volume ?? freshId(editor.level, role)
  editor.edit(
    `Paint ${role} volume`,
    (level) => paintCells(volume === undefined ? addVolume(level, id, role) : level, id, cells),
    { select: [id] },
  )
  const area = Math.round(MOST_SPREAD * floor.side ** 2).toLocaleString('en')
  if (cells.length >= MOST_SPREAD)
    editor.notify(`One go paints up to ${area} m². Click again beyond its edge for more.`, 'warning')
}

/** Paint whose floor has since gone lies on no cell, so it is rubbed out where the pointer's `rays` pass through it. */
export function erase(
  viewport: Viewport,
  role: PaintedRole,
  floor: Floor,
  covered: CellSet,
  rays: Ray[],
): void {
  const { editor } = viewport
  const isStranded = (centre: Vec3): boolean => {
    const middle = new Vector3(centre.x, centre.y + 0.5, centre.z)
    return rays.some((ray) => ray.distanceToPoint(middle) <= brushRadius()) && !floor.under(centre)
  }
  const isErased = (centre: Vec3): boolean => covered.has(floor.squareAt(centre)) || isStranded(centre)
  const volumes = editor.level.objects.filter(
    ({ id, shape }) => shape?.type === 'painted' && takesPaint(viewport, role, id),
  )
  editor.edit(`Erase ${role} volume`, (start, tell) =>
    volumes.reduce((level, { id }) => eraseCells(level, id, isErased, tell), start),
  )
}
