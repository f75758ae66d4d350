import { Box3, MathUtils, Matrix4, Vector3 } from 'three'
import { tidy } from '../../../../core/level/edits/objects.ts'
import { AXES, mainAxisOf, onPlane, UP } from '../../viewport/tools/rays.ts'
import { pixelAt, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridSize, gridStep, roundTo, snapsToVertices } from '../../viewport/tools/snap-settings.ts'
import { vertexUnder } from '../../viewport/tools/vertices.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'

/** A face whose normal rises by less than this sine is a wall. On anything else, shapes stand upright. */
const WALL = 0.3

/** A plane to draw on. Its own space is the world's, turned about Y until the plane lies square to an axis. */
export class Sheet {
  /** In degrees. */
  readonly yaw: number
  readonly toWorld: Matrix4
  readonly toSheet: Matrix4
  /** The axis that it is square to, which way along that it faces, and where on that it lies. */
  readonly axis: number
  readonly sign: number
  readonly level: number

  constructor(point: Vector3, normal: Vector3) {
    const isWall = Math.abs(normal.y) < WALL
    const heading = isWall ? MathUtils.radToDeg(Math.atan2(normal.x, normal.z)) : 0
    this.yaw = tidy(heading - roundTo(heading, 90), 3)
    this.toWorld = new Matrix4().makeRotationY(MathUtils.degToRad(this.yaw))
    this.toSheet = this.toWorld.clone().invert()
    const facing = normal.clone().transformDirection(this.toSheet)
    this.axis = isWall ? mainAxisOf(facing) : 1
    this.sign = Math.sign(facing.getComponent(this.axis))
    this.level = tidy(point.clone().applyMatrix4(this.toSheet).getComponent(this.axis), 4)
  }

  /** In world space. */
  get normal(): Vector3 {
    return AXES[this.axis].clone().multiplyScalar(this.sign).transformDirection(this.toWorld)
  }

  /** The two axes that lie in it. */
  get flatAxes(): number[] {
    return [0, 1, 2].filter((axis) => axis !== this.axis)
  }

  inWorld(point: Vector3): Vector3 {
    return point.clone().applyMatrix4(this.toWorld)
  }

  /** Where the pointer is on it, snapped, in its own space. */
  spotAt(viewport: Viewport, pointer: Pointer, except?: string): Vector3 | undefined {
    const vertex = snapsToVertices.get() ? vertexUnder(viewport, pointer, new Set([except ?? ''])) : undefined
    const anchor = this.inWorld(new Vector3().setComponent(this.axis, this.level))
    const spot = (vertex?.clone() ?? onPlane(pointer.ray, anchor, this.normal))?.applyMatrix4(this.toSheet)
    if (!vertex) spot?.fromArray(spot.toArray().map((part) => roundTo(part, gridStep(pointer))))
    return spot?.setComponent(this.axis, this.level)
  }

  /** Between two spots, and never thinner than `least`, so that a line drawn is a wall. */
  rectangle(from: Vector3, to: Vector3, least: number): Box3 {
    const box = new Box3().setFromPoints([from, to])
    for (const axis of this.flatAxes) {
      const low = box.min.getComponent(axis)
      if (box.max.getComponent(axis) - low < 1e-6) box.max.setComponent(axis, low + least)
    }
    return box
  }

  /** A spot, with a patch of the grid round it unless that would be a blur. */
  cursor(viewport: Viewport, spot: Vector3): Mark[] {
    const step = gridSize.get()
    const [u, v] = this.flatAxes.map((axis) => AXES[axis])
    const centre = this.inWorld(spot)
    const lines = [
      [u, v],
      [v, u],
    ].flatMap(([along, across]) =>
      [-1, 0, 1].flatMap((row) =>
        [-1.6, 1.6].map((end) =>
          this.inWorld(
            spot
              .clone()
              .addScaledVector(across, row * step)
              .addScaledVector(along, end * step),
          ),
        ),
      ),
    )
    const points = step > 6 * pixelAt(viewport, centre) ? lines : []
    return [
      { kind: 'edges', points, colour: '#ffffff99' },
      { kind: 'dot', points: [centre] },
    ]
  }
}

/** The surface under the pointer, else the ground. Without `onWalls`, a wall gives the level plane at that height. */
export function sheetUnder(viewport: Viewport, pointer: Pointer, onWalls: boolean): Sheet {
  const hit = viewport.pickSurface(pointer.ray)
  const { straight, forward } = viewport.rig
  if (straight) return new Sheet(hit?.point ?? viewport.ground, forward.negate())
  if (!hit) return new Sheet(new Vector3(), UP)
  if (onWalls || hit.normal.y >= WALL) return new Sheet(hit.point, hit.normal)
  return new Sheet(new Vector3(0, roundTo(hit.point.y, gridStep(pointer)), 0), UP)
}
