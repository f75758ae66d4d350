import { Box3, Matrix4, Ray, Vector3 } from 'three'
import { addObjects, freshId, tidyTriple } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { COLOURS } from '../../../scene/colours.ts'
import type { PickHit } from '../../viewport/picking.ts'
import { facingWall } from '../../viewport/pointer.ts'
import { boxEdges } from '../../viewport/selection-boxes.ts'
import { faceHandles } from '../../viewport/tools/handles/faces.ts'
import { selectedShapeSizes } from '../../viewport/tools/handles/sizes.ts'
import { UP } from '../../viewport/tools/rays.ts'
import { editingDrag, orClick, sessionOf } from '../../viewport/tools/session.ts'
import { label, metres, type Mark } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { Sheet } from './sheet.ts'

/** A place on a wall, in world space. */
interface Wall {
  sheet: Sheet
  spot: Vector3
}

/** The heights of a ladder's two ends. */
type Span = [foot: number, top: number]

const [WIDTH, DEPTH] = [0.7, 0.2]
/** In metres. The rails stand this far above a ledge, so that they can be seen from on it. */
const HANDHOLD = 0.3
const SHORTEST = 0.5
/** The cosine of the angle within which two faces count as one. */
const ALIKE = 0.995
/** The wall is felt for at these steps, as far as this from the spot, and may be this uneven. */
const [STEP, FARTHEST, RELIEF] = [0.25, 50, 0.3]

export function drawingLadders(viewport: Viewport): ToolSession {
  const { editor } = viewport
  return sessionOf(viewport, {
    handles: () => faceHandles(viewport),
    hover: (pointer) => (pointer ? preview(viewport, pointer) : []),
    press(start) {
      const wall = wallUnder(viewport, start)
      if (!wall) return undefined
      const id = freshId(editor.level, 'ladder')
      const whole = wholeSpan(viewport, wall)
      const drag = editingDrag(editor, start, {
        label: 'Draw a ladder',
        read(pointer): Span | undefined {
          const to = wall.sheet.spotAt(viewport, pointer)
          if (!to) return undefined
          // An end that is dragged to about the floor or the ledge lands on it.
          const [low, high] = [Math.min(wall.spot.y, to.y), Math.max(wall.spot.y, to.y)]
          const foot = low < whole[0] + SHORTEST ? whole[0] : low
          const top = Math.abs(high - whole[1]) < SHORTEST ? whole[1] : high
          return [foot, Math.max(top, foot + SHORTEST)]
        },
        apply: (gesture, span) =>
          gesture.update((level) => addObjects(level, [ladderOn(wall, span, id)]), [id]),
        marks: () => selectedShapeSizes(viewport),
      })
      return orClick(start, drag, () =>
        editor.edit('Add ladder', (level) => addObjects(level, [ladderOn(wall, whole, id)]), {
          select: [id],
        }),
      )
    },
  })
}

function preview(viewport: Viewport, pointer: Pointer): Mark[] {
  const wall = wallUnder(viewport, pointer)
  if (!wall) {
    const hit = viewport.pickSurface(pointer.ray)
    return hit ? [label(hit.point, 'Point at a wall')] : []
  }
  const [foot, top] = wholeSpan(viewport, wall)
  const { normal } = wall.sheet
  const frame = new Matrix4()
    .makeBasis(UP.clone().cross(normal), UP, normal)
    .setPosition(wall.spot.clone().setY(0))
  const box = new Box3(new Vector3(-WIDTH / 2, foot, 0), new Vector3(WIDTH / 2, top, DEPTH))
  return [
    { kind: 'edges', points: boxEdges(box, frame), colour: COLOURS.selection },
    label(wall.spot, `Ladder ${metres(top - foot)}`),
  ]
}

function wallUnder(viewport: Viewport, aim: Pointer): Wall | undefined {
  const pointer = facingWall(viewport, aim)
  const hit = viewport.pickSurface(pointer.ray)
  if (!hit || traitsOf(hit.drawn.placed.object.role).body !== 'solid') return undefined
  const face = mainFaceNear(viewport, hit, pointer.ray.direction)
  const sheet = face && new Sheet(face.point, face.normal)
  const spot = sheet?.spotAt(viewport, pointer)
  // The height is not snapped, since the grid's nearest line may be above the wall.
  return sheet && spot && { sheet, spot: sheet.inWorld(spot).setY(hit.point.y) }
}

/** A modelled wall has bevels and mouldings, so it is taken to face as most of it does round the hit. */
function mainFaceNear(viewport: Viewport, hit: PickHit, sight: Vector3): PickHit | undefined {
  const ahead = sight.clone().setY(0).normalize()
  const aside = ahead.clone().cross(UP)
  const felt = [-STEP, 0, STEP].flatMap((across) =>
    [-STEP, 0, STEP].flatMap((up) => {
      const from = hit.point
        .clone()
        .addScaledVector(ahead, -RELIEF)
        .addScaledVector(aside, across)
        .addScaledVector(UP, up)
      const met = viewport.pickSurface(new Ray(from, ahead))
      return met && met.distance < 2 * RELIEF ? met : []
    }),
  )
  // The face that is pointed at has three votes.
  const faces = [hit, hit, hit, ...felt].filter(({ point, normal }) => new Sheet(point, normal).axis !== 1)
  const votesFor = ({ normal }: PickHit): number =>
    faces.filter((other) => other.normal.dot(normal) > ALIKE).length
  return faces.toSorted((a, b) => votesFor(b) - votesFor(a)).at(0)
}

/** From the floor in front of the wall to just above its top, or to the ceiling. */
function wholeSpan(viewport: Viewport, { sheet: { normal }, spot }: Wall): Span {
  const at = (out: number, y: number): Vector3 => spot.clone().addScaledVector(normal, out).setY(y)
  const heightFrom = (from: Vector3, way: number): number | undefined =>
    viewport.pickSurface(new Ray(from, new Vector3(0, way, 0)))?.point.y
  const isWallAt = (y: number): boolean =>
    (viewport.pickSurface(new Ray(at(RELIEF, y), normal.clone().negate()))?.distance ?? Infinity) < 2 * RELIEF
  function pastWall(way: number, limit = Infinity): number {
    let gone = STEP
    while (gone < Math.min(limit, FARTHEST) && isWallAt(spot.y + way * gone)) gone += STEP
    return spot.y + way * gone
  }
  const front = at(RELIEF, spot.y)
  const foot = heightFrom(front, -1) ?? pastWall(-1) + STEP
  const ceiling = heightFrom(front, 1) ?? Infinity
  const above = pastWall(1, ceiling - spot.y)
  const ledge = above < ceiling ? (heightFrom(at(-0.02, above), -1) ?? above) : above
  return [foot, Math.max(foot + SHORTEST, Math.min(ceiling, Math.max(ledge, above - STEP) + HANDHOLD))]
}

function ladderOn({ sheet: { normal }, spot }: Wall, [foot, top]: Span, id: string): LevelObject {
  const middle = spot.clone().addScaledVector(normal, DEPTH / 2)
  return {
    id,
    position: tidyTriple(middle.setY((foot + top) / 2).toArray(), 3),
    rotation: tidyTriple([0, (Math.atan2(normal.x, normal.z) * 180) / Math.PI, 0], 3),
    shape: { type: 'box', size: tidyTriple([WIDTH, top - foot, DEPTH], 3) },
    role: { type: 'ladder' },
  }
}
