import { Vector3 } from 'three'
import { edgesRound } from '../../../../core/geometry/exact-hull.ts'
import { heightOver, IN_PLANE, planeOf } from '../../../../core/geometry/polyhedron.ts'
import { pointsOf, solidOf } from '../../../../core/level/edits/brush-solid.ts'
import { extrudeFace, pushBrushFace, type FaceOf } from '../../../../core/level/edits/brushes.ts'
import type { Insertion } from '../../../../core/level/edits/copy.ts'
import { PARALLEL } from '../../../../core/level/shapes/faces.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { END_ON } from '../../viewport/tools/handles/arms.ts'
import { Clicks } from '../../viewport/tools/selecting.ts'
import { orClick, sessionOf, type Drag, type Handle } from '../../viewport/tools/session.ts'
import { label, pixelAt, sightTo, type Mark } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import {
  brushIds,
  brushUnder,
  centreOf,
  edgePoints,
  facingOf,
  selectedBrushes,
  toVector,
  type Brush,
} from './brushes.ts'
import { offsetMarks, strideOf, strideReader } from './offsets.ts'
import { NOT_CONVEX, reshapingDrag } from './reshaping-drag.ts'

interface Face extends FaceOf {
  points: Vector3[]
  normal: Vector3
}

/** A face, and where the pointer has hold of it. */
interface Grip {
  face: Face
  point: Vector3
}

const EDGE_PIXELS = 16

function facesOf({ id, solid }: Brush): Face[] {
  return solid.faces.map((one, face) => ({
    id,
    face,
    points: pointsOf(solid, one).map(toVector),
    normal: toVector(one.normal),
  }))
}

const areaOf = ({ points }: Face): Mark => ({ kind: 'area', points, colour: COLOURS.chosen })

export function extruding(viewport: Viewport): ToolSession {
  const { editor } = viewport
  const clicks = new Clicks(viewport)

  /** With the faces of other selected brushes that lie in its plane, if its own brush is selected. */
  function withFlush(face: Face): Face[] {
    const brushes = selectedBrushes(editor)
    if (!brushes.some(({ id }) => id === face.id)) return [face]
    const plane = { point: face.points[0], normal: face.normal }
    return brushes
      .flatMap(facesOf)
      .filter(
        ({ points, normal }) =>
          normal.dot(face.normal) > PARALLEL && Math.abs(heightOver(plane, points[0])) <= IN_PLANE,
      )
  }

  /** A face on the far side of a selected brush is taken from just outside its edge. */
  function faceBehind({ ray }: Pointer): Grip | undefined {
    const grips = selectedBrushes(editor).flatMap((brush) => {
      const facing = facingOf(viewport, brush.solid)
      return facesOf(brush)
        .filter((_, at) => !facing[at])
        .flatMap((face) =>
          edgesRound(face.points).map((ends) => {
            const point = new Vector3()
            const metres = Math.sqrt(ray.distanceSqToSegment(...ends, undefined, point))
            return { face, point, pixels: metres / pixelAt(viewport, point) }
          }),
        )
    })
    return grips
      .filter(({ pixels }) => pixels <= EDGE_PIXELS)
      .sort((a, b) => a.pixels - b.pixels)
      .at(0)
  }

  function faceUnder(pointer: Pointer): Grip | undefined {
    const under = brushUnder(viewport, pointer)
    const behind = under && brushIds(editor).includes(under.id) ? undefined : faceBehind(pointer)
    if (behind || !under) return behind
    const { solid, hit } = under
    const heights = solid.faces.map((face) => heightOver(planeOf(solid, face), hit.point))
    return { face: facesOf(under)[heights.indexOf(Math.max(...heights))], point: hit.point }
  }

  function drag(face: Face, from: Vector3, start: Pointer): Drag {
    const faces = withFlush(face)
    const each: typeof extrudeFace = !start.shift
      ? extrudeFace
      : (level, one, offset) => {
          const pushed = pushBrushFace(level, one, offset)
          return pushed && { level: pushed, roots: [one.id] }
        }
    const pull = reshapingDrag(editor, start, {
      label: start.shift ? 'Move a face' : 'Extrude',
      from,
      read: strideReader(viewport, start, from, strideOf(viewport, face.id, face.normal, start)),
      change: (level, offset) =>
        faces.reduce(
          (rest: Insertion | undefined, one) => {
            const next = rest && each(rest.level, one, offset)
            return next && { level: next.level, roots: [...rest.roots, ...next.roots] }
          },
          { level, roots: [] },
        ),
      refusal: NOT_CONVEX,
      marks: (offset) => [
        ...editor.selection.flatMap((id): Mark[] => {
          const solid = solidOf(editor.level, id)
          return solid ? [{ kind: 'edges', points: edgePoints(solid), colour: COLOURS.chosen }] : []
        }),
        ...offsetMarks(from, offset),
      ],
    })
    return orClick(start, pull, () => clicks.click(start))
  }

  /** In a straight view the faces that can be pulled are edge on, so each has a dot. */
  function handles(): Handle[] {
    const faces = viewport.rig.straight ? selectedBrushes(editor).flatMap(facesOf) : []
    return faces.flatMap((face): Handle[] => {
      const middle = centreOf(face.points)
      if (Math.abs(sightTo(viewport, middle).dot(face.normal)) > END_ON) return []
      const mark: Mark = { kind: 'dot', points: [middle], text: 'Face' }
      return [{ mark, shows: areaOf(face), grab: (start) => drag(face, middle, start) }]
    })
  }

  return sessionOf(viewport, {
    handles,
    hover(pointer) {
      const under = pointer && faceUnder(pointer)
      if (under) return withFlush(under.face).map(areaOf)
      const hit = pointer && viewport.pickSurface(pointer.ray)
      return hit ? [label(hit.point, 'Only boxes, ramps, cylinders and brushes can be extruded')] : []
    },
    press(start) {
      const under = faceUnder(start)
      if (under) return drag(under.face, under.point, start)
      clicks.click(start)
      return undefined
    },
    doubleClick: () => clicks.doubleClick(),
  })
}
