import { Box3, MathUtils, Vector3 } from 'three'
import { edgesRound } from '../../../../core/geometry/exact-hull.ts'
import { sidesMeet, type Point2 } from '../../../../core/geometry/polygon.ts'
import { addObjects, freshId } from '../../../../core/level/edits/objects.ts'
import { roomRound } from '../../../../core/level/edits/room-outline.ts'
import { roomPlanOf } from '../../../../core/level/shapes/room-plan.ts'
import { MOST_CORNERS } from '../../../../core/level/shapes/room.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { faceHandles } from '../../viewport/tools/handles/faces.ts'
import { UP } from '../../viewport/tools/rays.ts'
import { sessionOf } from '../../viewport/tools/session.ts'
import { label, metres, pixelsApart, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo } from '../../viewport/tools/snap-settings.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { room, ROOM_HEIGHT } from './shape-kinds.ts'
import { Sheet, sheetUnder } from './sheet.ts'

/** A click within this many pixels of the first corner closes the outline. */
const CLOSING = 10

const inPlan = ({ x, z }: Vector3): Point2 => [x, z]

export function drawingOutlines(viewport: Viewport): ToolSession {
  const { editor } = viewport
  let corners: Vector3[] = []

  /** The floor that the first corner is on. On a room's wall, it is that room's, so that the two can be joined. */
  function sheetFor(pointer: Pointer): Sheet {
    if (corners.length > 0) return new Sheet(corners[0], UP)
    const hit = viewport.pickSurface(pointer.ray)
    const shape = hit?.drawn.placed.object.shape
    if (!hit || shape?.type !== 'room') return new Sheet(new Vector3(0, levelUnder(pointer), 0), UP)
    const floor = new Vector3(0, roomPlanOf(shape).thickness - shape.size[1] / 2, 0)
    return new Sheet(floor.applyMatrix4(hit.drawn.matrix), UP)
  }
  function levelUnder(pointer: Pointer): number {
    const sheet = sheetUnder(viewport, pointer, false)
    return sheet.axis === 1 ? sheet.level : 0
  }

  function spotAt(pointer: Pointer): Vector3 | undefined {
    const first = corners.length >= 3 ? viewport.toScreen(corners[0]) : undefined
    if (first && pixelsApart(first, pointer) <= CLOSING) return corners[0]
    const [spot, last] = [sheetFor(pointer).spotAt(viewport, pointer), corners.at(-1)]
    return spot && last && pointer.shift ? squared(last, spot, gridStep(pointer)) : spot
  }

  function faultOf(spot: Vector3): string | undefined {
    if (corners.length < 2 || spot.equals(corners[corners.length - 1])) return undefined
    const closes = spot.equals(corners[0]) && corners.length >= 3
    if (!closes && corners.length >= MOST_CORNERS) return `A room has at most ${MOST_CORNERS} corners.`
    const sides = edgesRound([...corners, spot].map(inPlan)).slice(0, -1)
    const [before, side] = sides.slice(-2)
    const doublesBack = sidesMeet(before, [side[1], side[1]]) || sidesMeet(side, [before[0], before[0]])
    const crosses = sides.slice(closes ? 1 : 0, -2).some((other) => sidesMeet(side, other))
    return doublesBack || crosses ? 'Walls cannot cross.' : undefined
  }

  function finish(): void {
    if (corners.length === 0) return
    const fault = corners.length < 3 ? 'A room needs three corners.' : faultOf(corners[0])
    if (fault !== undefined) return editor.notify(fault, 'warning')
    const box = new Box3().setFromPoints(corners)
    box.max.y += ROOM_HEIGHT
    const body = room({ sheet: new Sheet(corners[0], UP), box })
    const shape = body.shape?.type === 'room' ? roomRound(body.shape, corners.map(inPlan))?.shape : undefined
    if (!shape) return editor.notify('That outline is too narrow somewhere to hold its walls.', 'warning')
    const id = freshId(editor.level, 'room')
    corners = []
    editor.edit('Add room', (level) => addObjects(level, [{ id, ...body, shape }]), { select: [id] })
  }

  function add(spot: Vector3 | undefined): void {
    if (!spot || corners.at(-1)?.equals(spot) || faultOf(spot) !== undefined) return
    if (corners.at(0)?.equals(spot)) finish()
    else corners.push(spot)
  }

  function marks(pointer: Pointer | undefined): Mark[] {
    const [spot, last] = [pointer && spotAt(pointer), corners.at(-1)]
    const drawn: Mark[] = [
      { kind: 'line', points: corners },
      ...corners.map((corner): Mark => ({ kind: 'dot', points: [corner], lit: corner === spot })),
    ]
    if (!pointer || !spot) return drawn
    const cursor = sheetFor(pointer).cursor(viewport, spot)
    if (!last || last.equals(spot)) return [...drawn, ...cursor]
    const fault = faultOf(spot)
    return [
      { kind: 'guide', points: [spot, corners[0]] },
      { kind: 'line', points: [last, spot], colour: fault === undefined ? COLOURS.chosen : COLOURS.problem },
      ...drawn,
      ...cursor,
      fault === undefined
        ? label(last.clone().lerp(spot, 0.5), metres(last.distanceTo(spot)), COLOURS.chosen)
        : { kind: 'warning', points: [spot], text: fault },
    ]
  }

  return sessionOf(viewport, {
    handles: () =>
      corners.length > 0 ? [] : faceHandles(viewport).filter(({ mark }) => mark.text === 'Face +Y'),
    hover: marks,
    press(start) {
      let now = start
      if (corners.length === 0) add(spotAt(start))
      return {
        move: (pointer) => void (now = pointer),
        end: (pointer) => void add(spotAt(pointer)),
        cancel: () => undefined,
        marks: () => marks(now),
      }
    },
    // A double click on the first corner has closed the outline, and its second click has begun another.
    doubleClick: () => (corners.length === 1 ? void corners.pop() : finish()),
    finish,
    remove: () => corners.pop() !== undefined,
    cancel: () => corners.splice(0).length > 0,
  })
}

/** Along an axis or a diagonal from the last corner. */
function squared(last: Vector3, spot: Vector3, step: number): Vector3 {
  const way = spot.clone().sub(last)
  const angle = MathUtils.degToRad(roundTo(MathUtils.radToDeg(Math.atan2(way.z, way.x)), 45))
  const heading = new Vector3(Math.cos(angle), 0, Math.sin(angle)).round()
  return last.clone().addScaledVector(heading, roundTo(way.dot(heading) / heading.lengthSq(), step))
}
