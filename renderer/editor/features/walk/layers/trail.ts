import {
  BoxGeometry,
  ConeGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  OctahedronGeometry,
  SphereGeometry,
  TorusGeometry,
  type BufferGeometry,
} from 'three'
import type { Triple } from '../../../../../core/geometry/vec3.ts'
import { COLOURS } from '../../../../scene/colours.ts'
import type { Viewport } from '../../../viewport/viewport.ts'
import type { Mark, Recording } from '../../../viewport/walk/recording.ts'
import { showTrail, thirdPerson, walk } from '../../../viewport/walk/walk-state.ts'
import { MARK_KINDS } from '../mark-kinds.ts'
import { forInspection, Strokes } from '../../../viewport/walk/strokes.ts'

/** In metres, so that it clears the floor. */
const RAISED = 0.04
/** A player who is put back on every tick would leave thousands in one place. */
const MOST_MARKS = 200

/** The path of the feet, dashed in the air, with a token wherever the player was put back or won. Behind walls it is faint. */
export function drawTrail(viewport: Viewport): void {
  const path = new Strokes()
  const line = (opacity: number, depthTest: boolean): LineSegments =>
    new LineSegments(
      path,
      new LineBasicMaterial({
        vertexColors: true,
        transparent: true,
        opacity,
        depthTest,
        depthWrite: false,
        toneMapped: false,
      }),
    )
  const tokens = new Group()
  const group = forInspection(new Group().add(line(1, true), line(0.3, false), tokens), 3)
  const shapes: Record<Mark['kind'], BufferGeometry> = {
    fell: new ConeGeometry(0.22, 0.5, 12).rotateX(Math.PI),
    stuck: new BoxGeometry(0.3, 0.3, 0.3),
    hazard: new OctahedronGeometry(0.24),
    teleport: new TorusGeometry(0.2, 0.05, 6, 16).rotateX(Math.PI / 2),
    left: new ConeGeometry(0.2, 0.45, 4),
    won: new SphereGeometry(0.2, 12, 8),
  }
  const paints = new Map(
    Object.entries(MARK_KINDS).map(([kind, { colour }]) => [
      kind,
      new MeshBasicMaterial({
        color: colour,
        depthTest: false,
        transparent: true,
        opacity: 0.85,
        toneMapped: false,
      }),
    ]),
  )
  viewport.scene.add(group)
  let drawn: { recording?: Recording; steps: number } = { steps: 0 }

  viewport.beforeDraw(() => {
    const { recording, game } = walk.of(viewport.editor).getState()
    if (recording !== drawn.recording) {
      path.clear()
      tokens.clear()
      drawn = { recording, steps: 0 }
    }
    group.visible = showTrail.get() && recording !== undefined && (!game || thirdPerson.get())
    if (!group.visible || !recording) return
    for (; drawn.steps < recording.trail.length; drawn.steps++) {
      const { from, to, inAir } = recording.trail[drawn.steps]
      if (!inAir || drawn.steps % 2 === 0)
        path.add([raised(from, RAISED), raised(to, RAISED)], COLOURS.selection)
    }
    for (const { kind, position } of recording.marks.slice(tokens.children.length, MOST_MARKS)) {
      const token = forInspection(new Mesh(shapes[kind], paints.get(kind)), 4)
      token.position.fromArray(raised(position, 0.3))
      tokens.add(token)
    }
  })
  viewport.redrawOn(showTrail)
}

function raised([x, y, z]: Triple, by: number): Triple {
  return [x, y + by, z]
}
