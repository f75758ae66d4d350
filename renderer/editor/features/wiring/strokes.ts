import { Matrix4, QuadraticBezierCurve3, Vector3 } from 'three'
import { toMatrix } from '../../../../core/geometry/transform.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { roleSchema } from '../../../../core/level/schema/roles.ts'
import { trackOf } from '../../../../core/play/bake/track.ts'
import { behaviourOf } from '../../../../core/play/roles/roles.ts'
import { motionAt } from '../../../../core/play/tracks.ts'
import { roleLook } from '../../document/roles/roles.ts'
import type { Drawn, LevelView } from '../../viewport/level/level-view.ts'
import { boxEdges } from '../../viewport/selection-boxes.ts'
import { linksOf } from './links.ts'

/** A line through the level. */
export interface Stroke {
  style: 'wire' | 'need' | 'travel' | 'outline'
  strong: boolean
  points: Vector3[]
  /** The index of the point at which an arrowhead shows its direction. */
  arrowAt?: number
}

const SEGMENTS = 16
/** How high an arc rises, for each metre between its ends. The two differ, so that neither hides the other. */
const RISE = { wire: 0.3, need: 0.15 }
const MOST_RISE = 6
/** More would bury the level, so only those of the selection are then drawn. */
const MOST_LINKS = 100
const MOST_TRAVELS = 50

export function centreOf(view: LevelView, id: string): Vector3 | undefined {
  const drawn = view.find(id)
  if (!drawn?.visible) return undefined
  const box = drawn.box.isEmpty() ? view.boundsOf([drawn.placed.owner]) : drawn.box
  return box.isEmpty() ? new Vector3().setFromMatrixPosition(drawn.matrix) : box.getCenter(new Vector3())
}

export function arc(style: 'wire' | 'need', from: Vector3, to: Vector3, strong: boolean): Stroke {
  const top = from.clone().lerp(to, 0.5)
  top.y += Math.min(MOST_RISE, RISE[style] * from.distanceTo(to))
  // Seen from above, it bends to its own right, so that a wire and its answer stay apart.
  top.addScaledVector(new Vector3(from.z - to.z, 0, to.x - from.x), RISE[style] / 3)
  const points = new QuadraticBezierCurve3(from, top, to).getPoints(SEGMENTS)
  return { style, strong, points, arrowAt: Math.round(SEGMENTS * 0.65) }
}

export function outlineOf(
  { localBox, matrix }: Drawn,
  style: Stroke['style'],
  motion = new Matrix4(),
): Stroke[] {
  const ends = localBox.isEmpty() ? [] : boxEdges(localBox, motion.clone().multiply(matrix))
  return ends.flatMap((end, at) => (at % 2 ? { style, strong: false, points: [ends[at - 1], end] } : []))
}

/** Those that touch the selection are strong. */
export function linkStrokes(view: LevelView, level: Level, selected: ReadonlySet<string>): Stroke[] {
  const isSelected = (id: string): boolean => selected.has(view.find(id)?.placed.owner ?? id)
  const links = linksOf(level)
  return links.flatMap(({ kind, from, to }) => {
    const strong = isSelected(from) || isSelected(to)
    if (!strong && links.length > MOST_LINKS) return []
    const [start, end] = [centreOf(view, from), centreOf(view, to)]
    return start && end ? arc(kind, start, end, strong) : []
  })
}

/** Where each selected door and lift goes: its outline at every stop, and the way there. */
export function travelStrokes(view: LevelView, selected: ReadonlySet<string>): Stroke[] {
  return [...selected]
    .flatMap((id) => view.drawn.get(id) ?? [])
    .filter(({ visible, placed: { object } }) => visible && moves(object))
    .slice(0, MOST_TRAVELS)
    .flatMap((drawn) => travelOf(withExtent(view, drawn)))
}

/** A dial only turns on the spot. */
function moves({ role }: LevelObject): boolean {
  if (role && roleLook(role).positions?.(role)) return false
  return behaviourOf({ role: role && roleSchema.parse(role), lamp: false }).motion !== undefined
}

/** A group that is a door is as large as its children. */
function withExtent(view: LevelView, drawn: Drawn): Drawn {
  if (!drawn.localBox.isEmpty()) return drawn
  return {
    ...drawn,
    localBox: view.boundsOf([drawn.placed.owner]).applyMatrix4(drawn.matrix.clone().invert()),
  }
}

function travelOf(drawn: Drawn): Stroke[] {
  const { placed, localBox, matrix } = drawn
  if (localBox.isEmpty()) return []
  const role = roleSchema.parse(placed.object.role)
  const way = trackOf(
    { role, transform: placed.transform },
    { min: localBox.min.toArray(), max: localBox.max.toArray() },
  )
  if (!way) return []
  const motion = (place: number): Matrix4 =>
    new Matrix4().fromArray(toMatrix(motionAt({ ...way, thing: 0 }, place)))
  const followed = localBox.getCenter(new Vector3()).applyMatrix4(matrix)
  if (way.path.type === 'hinge') followed.multiplyScalar(2).sub(new Vector3(...way.path.pivot))
  return way.stops.slice(1).flatMap((stop, before): Stroke[] => {
    const start = way.stops[before]
    const points = Array.from({ length: SEGMENTS + 1 }, (_, step) =>
      followed.clone().applyMatrix4(motion(start + ((stop - start) * step) / SEGMENTS)),
    )
    return [
      ...outlineOf(drawn, 'travel', motion(stop)),
      { style: 'travel', strong: true, points, arrowAt: SEGMENTS },
    ]
  })
}
