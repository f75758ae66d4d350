import {
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Points,
  PointsMaterial,
} from 'three'
import {
  addScaled,
  cross,
  dot,
  fromTriple,
  normalize,
  subtract,
  toTriple,
  vec3,
  type Triple,
} from '../../../../../core/geometry/vec3.ts'
import type { ContactView, Impact } from '../../../../../core/play/inspection.ts'
import { COLOURS } from '../../../../scene/colours.ts'
import type { Viewport } from '../../../viewport/viewport.ts'
import type { Recording } from '../../../viewport/walk/recording.ts'
import { inspectedFrame, showContacts, walk } from '../../../viewport/walk/walk-state.ts'
import { forInspection, Strokes } from '../../../viewport/walk/strokes.ts'

/** In metres. */
const NORMAL_LENGTH = 0.4
const IMPACT_RADIUS = 0.14
const OFF_SURFACE = 0.004

/** Triangles tinted by how they were touched, with their edges. */
class Faces extends Group {
  readonly #fill = new Strokes()
  readonly #edges = new Strokes()

  constructor(opacity: number, edgeOpacity: number) {
    super()
    const common = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false }
    const offset = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -4 }
    this.add(
      new Mesh(
        this.#fill,
        new MeshBasicMaterial({ ...common, ...offset, opacity, side: DoubleSide, forceSinglePass: true }),
      ),
      new LineSegments(this.#edges, new LineBasicMaterial({ ...common, opacity: edgeOpacity })),
    )
  }

  wipe(): void {
    this.#fill.clear()
    this.#edges.clear()
  }

  mark({ face: kind, normal }: ContactView, corners: Triple[]): void {
    const [a, b, c] = corners.map(fromTriple)
    const face = normalize(cross(subtract(b, a), subtract(c, a)))
    const lift = dot(face, fromTriple(normal)) < 0 ? -OFF_SURFACE : OFF_SURFACE
    const [p, q, r] = [a, b, c].map((corner) => toTriple(addScaled(corner, face, lift)))
    this.#fill.add(corners, COLOURS[kind])
    this.#edges.add([p, q, q, r, r, p], COLOURS[kind])
  }
}

/** All that a walk has touched and, brighter, the contacts and the coming impact of the tick being inspected. */
export function drawContacts(viewport: Viewport): void {
  const { editor } = viewport
  const [fixed, movable, present] = [new Faces(0.2, 0.55), new Faces(0.2, 0.55), new Faces(0.25, 1)]
  const [lines, dots] = [new Strokes(), new Strokes()]
  const onTop = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false }
  const pins = new Group().add(
    new LineSegments(lines, new LineBasicMaterial(onTop)),
    new Points(dots, new PointsMaterial({ ...onTop, size: 8, sizeAttenuation: false })),
  )
  const group = new Group().add(
    forInspection(fixed),
    forInspection(movable),
    forInspection(present, 2),
    forInspection(pins, 5),
  )
  viewport.scene.add(group)
  let drawn: { recording?: Recording; count: number } = { count: 0 }

  viewport.beforeDraw(() => {
    const { recording } = walk.of(editor).getState()
    const frame = inspectedFrame(editor)
    group.visible = showContacts.get() && recording !== undefined
    if (recording !== drawn.recording) {
      for (const faces of [fixed, movable]) faces.wipe()
      drawn = { recording, count: 0 }
    }
    if (!group.visible || !recording) return
    for (const contact of recording.touched.slice(drawn.count))
      (contact.restCorners ? movable : fixed).mark(contact, contact.restCorners ?? contact.corners)
    drawn.count = recording.touched.length
    // Marks on doors and lifts are where the level puts them, so they show only while nothing is moved.
    movable.visible = !frame

    present.wipe()
    lines.clear()
    dots.clear()
    for (const contact of frame?.inspection?.contacts ?? []) {
      const { point, normal, kind } = contact
      present.mark(contact, contact.corners)
      lines.add(
        [point, toTriple(addScaled(fromTriple(point), fromTriple(normal), NORMAL_LENGTH))],
        COLOURS[kind],
      )
      dots.add([point], COLOURS[kind])
    }
    if (frame?.inspection?.impact) lines.add(ringRound(frame.inspection.impact), COLOURS.selection)
  })
  viewport.redrawOn(showContacts)
}

/** A ring with a cross in it, flat on the surface. */
function ringRound(impact: Impact): Triple[] {
  const [point, normal] = [fromTriple(impact.point), fromTriple(impact.normal)]
  const across = normalize(cross(normal, Math.abs(normal.y) > 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0)))
  const at = (share: number): Triple => {
    const angle = 2 * Math.PI * share
    return toTriple(
      addScaled(
        addScaled(point, across, IMPACT_RADIUS * Math.cos(angle)),
        cross(normal, across),
        IMPACT_RADIUS * Math.sin(angle),
      ),
    )
  }
  const ring = Array.from({ length: 24 }, (_, n) => [at(n / 24), at((n + 1) / 24)])
  return [...ring.flat(), at(0), at(0.5), at(0.25), at(0.75)]
}
