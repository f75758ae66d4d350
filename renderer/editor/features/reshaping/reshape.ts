import { Box2, Box3, Vector2, Vector3 } from 'three'
import { isAmong } from '../../../../core/level/edits/brush-solid.ts'
import {
  addVertices,
  moveVertices,
  pushBrushFace,
  removeVertices,
} from '../../../../core/level/edits/brushes.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { armsOf } from '../../viewport/tools/handles/arms.ts'
import { selectedShapeSizes } from '../../viewport/tools/handles/sizes.ts'
import { AXES } from '../../viewport/tools/rays.ts'
import { Clicks, marqueeDrag } from '../../viewport/tools/selecting.ts'
import { orClick, sessionOf, type Drag, type Handle } from '../../viewport/tools/session.ts'
import type { Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo } from '../../viewport/tools/snap-settings.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { distinct, partsOf, verticesOf, withLinedUp, type Part } from './brush-parts.ts'
import { brushIds, centreOf, edgePoints, selectedBrushes } from './brushes.ts'
import { axisReader, freeReader, offsetMarks, strideOf, strideReader, type Reader } from './offsets.ts'
import { chosenDot, NOT_CONVEX, reshapingDrag } from './reshaping-drag.ts'
import { RoomCorners } from './room-corners.ts'

const FAINT = '#ffffff80'

/** Drags the vertices, edges and faces of the selected brushes, or the corners and walls of a room. */
export function reshaping(viewport: Viewport): ToolSession {
  const { editor } = viewport
  const clicks = new Clicks(viewport)
  const room = new RoomCorners(viewport)
  /** Vertices are known by where they are, so that brushes that meet at one stay joined. */
  let choice: Vector3[] = []
  /** A point on an edge or face that becomes a vertex when it is moved outwards. */
  let sprout: Vector3 | undefined
  let clicked: Part | undefined
  let choiceIsOf = editor.selection

  /** What an undo has moved away is no longer chosen. */
  function chosen(): Vector3[] {
    if (choiceIsOf !== editor.selection) choose([])
    if (sprout) return [sprout]
    const vertices = choice.length > 0 ? selectedBrushes(editor).flatMap(({ solid }) => solid.vertices) : []
    return choice.filter((point) => isAmong(vertices, point))
  }
  function choose(points: Vector3[]): void {
    choice = distinct(points)
    choiceIsOf = editor.selection
    sprout = undefined
  }
  const shifted = (points: Vector3[], offset: Vector3): Vector3[] =>
    points.map((point) => point.clone().add(offset))
  const areChosen = (points: Vector3[], among = chosen()): boolean =>
    points.every((point) => isAmong(among, point))

  function moved(level: Level, points: Vector3[], offset: Vector3): Level | undefined {
    const ids = brushIds(editor)
    if (points[0] !== sprout) return moveVertices(level, ids, points, offset, points.length > 1)
    return addVertices(level, clicked ? [clicked.id] : [], shifted(points, offset))
  }

  const outlines = (): Mark[] => [
    ...selectedBrushes(editor).map(({ solid }): Mark => ({ kind: 'edges', points: edgePoints(solid) })),
    ...selectedShapeSizes(viewport).filter(({ kind }) => kind === 'warning'),
  ]

  function pointsDrag(start: Pointer, points: Vector3[], read: Reader): Drag {
    const from = centreOf(points)
    return reshapingDrag(editor, start, {
      label: 'Reshape',
      from,
      read,
      change: (level, offset) => moved(level, points, offset),
      refusal: NOT_CONVEX,
      marks: (offset) => [
        ...outlines(),
        ...offsetMarks(from, offset),
        ...shifted(points, offset).map(chosenDot),
      ],
      done: (offset) => choose(shifted(points, offset)),
    })
  }

  function faceDrag(start: Pointer, from: Vector3, face: NonNullable<Part['face']>): Drag {
    return reshapingDrag(editor, start, {
      label: 'Move a face',
      from,
      read: strideReader(viewport, start, from, strideOf(viewport, face.id, face.normal, start)),
      change: (level, offset) => pushBrushFace(level, face, offset),
      refusal: NOT_CONVEX,
      marks: (offset) => [...outlines(), ...offsetMarks(from, offset)],
    })
  }

  function grab(part: Part, start: Pointer): Drag {
    const own = withLinedUp(viewport, selectedBrushes(editor), part.points)
    const [before, held] = [sprout ? [] : chosen(), spotOn(part, start)]
    const points = areChosen(own, before) ? before : own
    const drag =
      part.face && points.length === own.length
        ? faceDrag(start, held, part.face)
        : pointsDrag(start, points, freeReader(viewport, start, points, held, brushIds(editor)))
    return orClick(start, drag, () => {
      clicked = part
      if (!start.shift && !start.ctrl) choose(own)
      else choose(points === before ? before.filter((point) => !isAmong(own, point)) : [...before, ...own])
    })
  }

  function handles(): Handle[] {
    const points = chosen()
    const parts = partsOf(viewport, selectedBrushes(editor)).map((part): Handle => ({
      mark: markOf(part, areChosen(part.points, points)),
      shows: part.face && { kind: 'area', points: part.points },
      grab: (start) => grab(part, start),
    }))
    if (points.length === 0) return [...parts, ...room.handles()]
    const pivot = centreOf(points)
    const arms = armsOf(
      viewport,
      { ids: [], box: new Box3(), pivot, axes: AXES },
      'arrow',
      'Move',
      (axis, start) =>
        orClick(
          start,
          pointsDrag(start, points, axisReader(viewport, start, points, pivot, axis)),
          () => undefined,
        ),
    )
    const pull = (start: Pointer): Drag =>
      pointsDrag(start, points, freeReader(viewport, start, points, pivot, []))
    return [
      ...parts,
      ...arms,
      ...(sprout ? [{ mark: { ...chosenDot(sprout), text: 'New vertex' }, grab: pull }] : []),
    ]
  }

  function chooseWithin(from: Pointer, to: Pointer): void {
    const rectangle = new Box2().setFromPoints([new Vector2(from.x, from.y), new Vector2(to.x, to.y)])
    const within = verticesOf(selectedBrushes(editor)).filter((vertex) => {
      const at = viewport.toScreen(vertex)
      return at && rectangle.containsPoint(at)
    })
    choose([...((from.shift || from.ctrl) && !sprout ? chosen() : []), ...within])
  }

  function apply(label: string, level: Level | undefined, next: Vector3[], mergeKey?: string): true {
    if (!level) editor.notify(NOT_CONVEX, 'warning')
    else if (editor.edit(label, () => level, { mergeKey })) choose(next)
    return true
  }

  function letGo(): boolean {
    const hadSome = chosen().length > 0
    choose([])
    clicked = undefined
    return room.letGo() || hadSome
  }

  return sessionOf(viewport, {
    handles,
    press: (start) =>
      orClick(
        start,
        marqueeDrag(viewport, start, (to) => chooseWithin(start, to)),
        () => letGo() || clicks.click(start),
      ),
    doubleClick(pointer) {
      if (room.split(pointer)) return
      if (!clicked || chosen().length === 0) clicks.doubleClick()
      else if (clicked.kind !== 'Vertex')
        sprout = clicked.face ? centreOf(clicked.points) : gridSpotOn(clicked, pointer)
    },
    cancel: letGo,
    remove() {
      const points = chosen()
      if (points.length === 0) return room.remove()
      return sprout
        ? letGo()
        : apply('Remove vertices', removeVertices(editor.level, brushIds(editor), points), [])
    },
    nudge(offset) {
      const points = chosen()
      if (points.length === 0) return room.nudge(offset)
      return apply('Reshape', moved(editor.level, points, offset), shifted(points, offset), 'nudge vertices')
    },
  })
}

function markOf({ kind, points, isBehind }: Part, isChosen: boolean): Mark {
  const colour = isChosen ? COLOURS.chosen : isBehind ? FAINT : undefined
  const common = { colour, lit: isChosen, text: kind }
  if (kind === 'Face') return { ...common, kind: 'block', points: [centreOf(points)] }
  return { ...common, kind: kind === 'Vertex' ? 'dot' : isBehind ? 'guide' : 'edges', points }
}

/** Where the pointer has hold of it. */
function spotOn({ kind, points }: Part, { ray }: Pointer): Vector3 {
  const spot = centreOf(points)
  if (kind === 'Edge') ray.distanceSqToSegment(points[0], points[1], undefined, spot)
  return spot
}

/** On an edge, a whole number of grid steps from its end along the axis that it goes furthest on. */
function gridSpotOn(edge: Part, pointer: Pointer): Vector3 {
  const [from, to] = edge.points
  const run = Math.max(...to.clone().sub(from).toArray().map(Math.abs))
  const along = roundTo(
    (run * spotOn(edge, pointer).distanceTo(from)) / to.distanceTo(from),
    gridStep(pointer),
  )
  return new Vector3().lerpVectors(from, to, along > 0 && along < run ? along / run : 0.5)
}
