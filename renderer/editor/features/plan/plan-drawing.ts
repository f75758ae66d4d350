import { Box3, Line3, Ray, Triangle, Vector3 } from 'three'
import { encloses, type Point2 } from '../../../../core/geometry/polygon.ts'
import { signOf } from '../../../../core/plan/annotate.ts'
import { BADGE } from '../../../../core/plan/pens.ts'
import { apart, isOn, type Plan } from '../../../../core/plan/plan.ts'
import { covers } from '../../../../core/plan/regions.ts'
import { closed } from '../../../../core/plan/section.ts'
import type { Drawing } from '../../viewport/drawing.ts'
import type { Drawn } from '../../viewport/level/level-view.ts'
import type { PickHit } from '../../viewport/picking.ts'
import { UP } from '../../viewport/tools/rays.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { planState } from './plan-state.ts'

/** A wall this many pixels from the pointer is the one that is meant. */
const WALL_REACH = 14
/** In metres. The camera comes no nearer, so that something small is framed with its room. */
const NEAREST = 7

/** The viewport's way into the plan: what is under the pointer, and on this storey. */
export class PlanDrawing implements Drawing {
  /** Where the signs of objects were last drawn, in the level. A sign is far easier to hit than a key. */
  signs: { id: string; at: Point2 }[] = []
  readonly #viewport: Viewport
  readonly #symbols = new WeakMap<Plan, Set<string>>()

  constructor(viewport: Viewport) {
    this.#viewport = viewport
  }

  get floor(): number {
    return this.#plan?.storey.floor ?? 0
  }

  get #plan(): Plan | undefined {
    return planState.of(this.#viewport.editor).getState().plan
  }

  get #pixel(): number {
    const { rig, size } = this.#viewport
    return rig.spanAt(rig.focus) / size.y
  }

  pickAll(ray: Ray, pick: (under: number) => PickHit[], wanted: (drawn: Drawn) => boolean): PickHit[] {
    const plan = this.#plan
    if (!plan) return []
    const { cut, depth, floor } = plan.storey
    const { x, z } = ray.origin
    const at = (hit: Pick<PickHit, 'drawn' | 'corners'>, y: number): PickHit => ({
      ...hit,
      point: new Vector3(x, y, z),
      normal: UP.clone(),
      distance: ray.origin.y - y,
    })
    const signs = this.signs.filter((sign) => apart(sign.at, [x, z]) <= BADGE * this.#pixel)
    // A hinged door is drawn open, where its shape is not.
    const leaves = plan.figures.filter(
      (figure) =>
        signOf(figure)?.drawn === 'leaf' &&
        figure.strokes.some(({ pen, points }) => pen === 'body' && encloses(points, [x, z])),
    )
    const signed = [...signs, ...leaves].flatMap(({ id }) => {
      const drawn = this.#viewport.level.find(id)
      return drawn && wanted(drawn)
        ? { ...at({ drawn, corners: [] }, Math.max(floor, drawn.box.min.y)), isSign: true }
        : []
    })
    const seen = pick(cut).filter(
      ({ drawn, point }) => this.shows(drawn) && (point.y >= depth || drawn.box.max.y > cut),
    )
    // From inside what is cut, the ray leaves by its underside. It is met on top, and built on at the floor.
    const isCut = ({ drawn, corners: [a, b, c] }: PickHit): boolean =>
      drawn.box.max.y > cut && Triangle.getNormal(a, b, c, new Vector3()).y * drawn.matrix.determinant() < 0
    const met = new Set(seen.map(({ drawn }) => drawn))
    const overhead = pick(Infinity).filter(
      ({ drawn }) => !met.has(drawn) && drawn.box.min.y > cut && this.shows(drawn),
    )
    return [
      ...signed,
      ...[...overhead, ...seen.filter(isCut)].map((hit) => at(hit, floor)),
      ...seen.filter((hit) => !isCut(hit)),
    ]
  }

  bears({ point, isSign }: PickHit): boolean {
    const plan = this.#plan
    if (!plan || isSign || point.y < plan.storey.bottom) return false
    if (point.y >= plan.storey.floor) return true
    return !plan.surfaces.findLast(({ region }) => covers(region, [point.x, point.z]))?.outside
  }

  shows({ placed, box, look }: Drawn): boolean {
    const plan = this.#plan
    if (!plan) return false
    const symbols = this.#symbols.get(plan) ?? new Set(plan.figures.map(({ id }) => id))
    this.#symbols.set(plan, symbols)
    const { cut, depth } = plan.storey
    const isBuilt = !placed.object.role && look.kind === 'solid'
    return symbols.has(placed.id) || (box.min.y <= cut && box.max.y > (isBuilt ? depth : cut))
  }

  facingWall({ origin }: Ray): Ray | undefined {
    const plan = this.#plan
    if (!plan) return undefined
    const { walls, fittings, storey } = plan
    const point = origin.clone().setY(storey.cut)
    const solids = [...walls.filled, ...fittings.filled]
    let reach = covers(solids, [point.x, point.z]) ? Infinity : WALL_REACH * this.#pixel
    let ray: Ray | undefined
    for (const line of [...solids.map(closed), ...walls.lines]) {
      const corners = line.map(([x, z]) => new Vector3(x, storey.cut, z))
      for (let at = 1; at < corners.length; at++) {
        const side = new Line3(corners[at - 1], corners[at])
        const nearest = side.closestPointToPoint(point, true, new Vector3())
        if (nearest.distanceTo(point) >= reach) continue
        reach = nearest.distanceTo(point)
        const inwards = side.delta(new Vector3()).cross(UP).normalize()
        ray = new Ray(nearest.addScaledVector(inwards, -0.05), inwards)
      }
    }
    return ray
  }

  frame(box?: Box3): void {
    const { rig, editor } = this.#viewport
    const plan = this.#plan
    if (box) {
      const foot = Math.min(box.max.y, box.min.y + 0.5)
      const isHere =
        plan && (isOn(plan.storey, foot) || (box.min.y <= plan.storey.cut && box.max.y > plan.storey.cut))
      if (!isHere) planState.of(editor).setState({ choice: { holding: foot } })
      return rig.frame(box, NEAREST)
    }
    if (!plan) return
    const [min, max] = [plan.frame.min, plan.frame.max].map(([x, z]) => new Vector3(x, this.floor, z))
    // With room for the bars along the top and bottom of the viewport.
    rig.frame(new Box3(min, max).expandByScalar(0.05 * (max.z - min.z)))
  }
}
