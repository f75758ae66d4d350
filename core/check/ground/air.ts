import type { Triangle } from '../../geometry/face.ts'
import { createRay, rayTriangleDistance } from '../../geometry/ray.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import { append } from '../append.ts'
import type { Explorer } from './explorer.ts'
import { amountOf, type Gauge } from './gauge.ts'
import { headingOf, lengthOf, turned, xOf, zOf } from './heading.ts'
import type { Layout } from './layouts.ts'
import { MOVE, moveOf, type Move } from './move.ts'
import { cast } from './rays.ts'

// The player steers freely in the air, so from a brink they can get to anything within their speed times their
// time in the air. That envelope proposes floors that nothing has reached, and flights with one bend try for them.

/** Floors are looked for this far down, in the player's heights. */
const DEEPEST = 4
/** Brinks are gathered in squares of this many lattice spacings. */
const PATCH = 4
const BRINKS_A_TARGET = 3
/** Targets tried in each square of three spacings. */
const TARGETS_A_SQUARE = 4
const FLIGHTS_A_BRINK = 2
const MOST_FLOORS = 4
/** The first leg turns this many degrees from the straight line, and is this many radii long. */
const BEND_ANGLES = [30, -30, 60, -60, 90, -90, 125, -125]
const BEND_LENGTHS = [2, 3.5, 6]
const DOWN = vec3(0, -1, 0)

interface Target {
  at: Vec3
  /** The best first. `share` is how much of the envelope the straight line takes. */
  brinks: { node: number; share: number }[]
}

export function aimFlights(
  explorer: Explorer,
  layout: Layout,
  brinks: number[],
  isReached: (node: number) => boolean,
): void {
  const { graph, body, options } = explorer
  const { spacing } = body.gauge
  const landed: Vec3[] = []
  const tried = new Map<string, number>()
  // A race adds to a brink's history without changing what is there at rest.
  const { aimedFrom } = explorer
  const fresh = brinks.filter(
    (node) =>
      aimedFrom.size < aimedFrom.add(`${node} ${explorer.entryIn(graph.nodes.history[node], layout)}`).size,
  )
  let { work } = body
  body.stage.arrange(layout.arrangement)
  for (const { at, brinks: near } of targetsOf(explorer, fresh, isReached)) {
    const square = [at.x, at.y, at.z].map((value) => Math.floor(value / (3 * spacing))).join()
    const count = tried.get(square) ?? 0
    const isBeside = (other: Vec3): boolean =>
      lengthOf(other.x - at.x, other.z - at.z) < 4 * spacing && Math.abs(other.y - at.y) < spacing
    if (count >= TARGETS_A_SQUARE || landed.some(isBeside) || options.budget.isSpent) continue
    tried.set(square, count + 1)
    const lands = (node: number, move: Move): boolean => {
      const to = explorer.tryMove(node, move, layout)
      return to >= 0 && !isReached(to) && isBeside(graph.feet(to))
    }
    if (near.some(({ node }) => flightsTo(explorer, graph.feet(node), at).some((move) => lands(node, move))))
      landed.push(at)
    options.budget.spent += body.work - work
    work = body.work
  }
  options.budget.spent += body.work - work
  for (const node of brinks) {
    graph.nodes.aimed[node] = graph.nodes.history[node]
    explorer.changed.push(node)
  }
}

/** How far from the feet's start a flight can land, this much higher. It is negative if it cannot get so high. */
export function envelopeOf({ speed, gravity, jumpHeight, radius }: Gauge, rise: number): number {
  if (rise > jumpHeight + radius / 4) return -1
  const seconds =
    Math.sqrt((2 * jumpHeight) / gravity) + Math.sqrt((2 * Math.max(0, jumpHeight - rise)) / gravity)
  // The player lands as soon as they are over the edge, which may be nearer than the target.
  return speed * seconds + 2 * radius
}

/** The furthest that a brink looks for targets. */
export function widestEnvelope(gauge: Gauge): number {
  return Math.min(envelopeOf(gauge, -DEEPEST * gauge.height), 24 * gauge.spacing)
}

/** Floors within the envelope of a brink, with room to stand and nothing reached beside them. The easiest come first. */
function targetsOf(explorer: Explorer, brinks: number[], isReached: (node: number) => boolean): Target[] {
  const { graph, body } = explorer
  const { gauge } = body
  const { spacing, height, jumpHeight, radius } = gauge
  const patches = new Map<string, number[]>()
  for (const node of brinks) {
    const key = [
      graph.x(node) / PATCH / spacing,
      graph.y(node) / height,
      graph.z(node) / PATCH / spacing,
    ].map(Math.floor)
    append(patches, key.join(), node)
  }

  const columns = new Map<number, Map<number, Target[]>>()
  const targets: Target[] = []
  const reach = Math.ceil(widestEnvelope(gauge) / spacing) + PATCH / 2
  for (const nodes of patches.values()) {
    const [middle, storey] = [graph.feet(nodes[0]), Math.floor(graph.y(nodes[0]) / height)]
    const inStorey = columns.get(storey) ?? new Map<number, Target[]>()
    columns.set(storey, inStorey)
    for (let across = -reach; across <= reach; across++) {
      for (let along = -reach; along <= reach; along++) {
        if (across * across + along * along > reach * reach) continue
        const [column, row] = [
          Math.round(middle.x / spacing) + across,
          Math.round(middle.z / spacing) + along,
        ]
        let found = inStorey.get(column * 0x400000 + row)
        if (!found) {
          const top = vec3(column * spacing, (storey + 1) * height + jumpHeight + radius, row * spacing)
          found = unreachedFloors(explorer, top, (DEEPEST + 1) * height + jumpHeight, isReached).map(
            (at) => ({ at, brinks: [] }),
          )
          inStorey.set(column * 0x400000 + row, found)
          targets.push(...found)
        }
        for (const target of found) for (const node of nodes) offer(target, node, graph.feet(node), gauge)
      }
    }
  }
  return targets
    .filter(({ brinks: near }) => near.length > 0)
    .sort((a, b) => a.brinks[0].share - b.brinks[0].share)
}

function offer({ at, brinks }: Target, node: number, feet: Vec3, gauge: Gauge): void {
  const share = lengthOf(at.x - feet.x, at.z - feet.z) / envelopeOf(gauge, at.y - feet.y)
  if (share < 0 || share > (brinks[BRINKS_A_TARGET - 1]?.share ?? 1)) return
  brinks.splice(brinks.findLastIndex((other) => other.share <= share) + 1, 0, { node, share })
  brinks.length = Math.min(brinks.length, BRINKS_A_TARGET)
}

function unreachedFloors(
  { graph, body }: Explorer,
  top: Vec3,
  depth: number,
  isReached: (node: number) => boolean,
): Vec3[] {
  const { spacing, floorY, radius, height } = body.gauge
  const floors: Vec3[] = []
  for (let from = top, n = 0; n < MOST_FLOORS && from.y > top.y - depth; n++) {
    const hit = cast(body, from, DOWN, from.y - top.y + depth)
    if (!hit) break
    const at = vec3(top.x, hit.point.y + radius * (1 / Math.max(floorY, hit.normal.y) - 1), top.z)
    from = vec3(top.x, hit.point.y - height, top.z)
    if (hit.normal.y < floorY) continue
    const isBeside = (node: number): boolean => Math.abs(graph.y(node) - at.y) < spacing && isReached(node)
    if (
      !graph.nodesAround(at.x, at.z, spacing * 0.45).some(isBeside) &&
      body.walker.fits(at.x, at.y + radius / 8, at.z)
    )
      floors.push(at)
  }
  return floors
}

/** Those that rays find room for. Sliding along walls makes up for the player's width. */
function flightsTo({ body }: Explorer, feet: Vec3, target: Vec3): Move[] {
  const { gauge } = body
  const { radius, height, jumpHeight } = gauge
  const kind = jumpHeight > 0 ? MOVE.jump : MOVE.drop
  const high = Math.max(feet.y, target.y) + height / 2
  const [start, end] = [vec3(feet.x, high, feet.z), vec3(target.x, target.y + height / 2, target.z)]
  // A wall that blocks one flight mostly blocks the rest, and a triangle is far cheaper to try than the world.
  const screens: Triangle[] = []
  const isClear = (from: Vec3, to: Vec3): boolean => {
    const way = vec3(to.x - from.x, to.y - from.y, to.z - from.z)
    const length = lengthOf(lengthOf(way.x, way.z), way.y)
    if (length === 0) return true
    const ray = createRay(from, way)
    if (screens.some((screen) => rayTriangleDistance(ray, screen) < length)) return false
    const hit = cast(body, from, ray.direction, length)
    if (hit) screens.push(body.stage.world.triangle(hit.triangle))
    return !hit
  }
  /** Level and then down, or else down and then level, as under an overhang. */
  const above = vec3(end.x, high, end.z)
  const isOpenAbove = isClear(above, end)
  const leads = (from: Vec3): boolean => {
    const below = vec3(from.x, end.y, from.z)
    return (
      (isOpenAbove && isClear(from, above)) ||
      (high > end.y + radius && isClear(below, end) && isClear(from, below))
    )
  }

  const straight = headingOf(target.x - feet.x, target.z - feet.z)
  const flights: Move[] = []
  if (leads(start))
    flights.push(moveOf(kind, straight, amountOf(gauge, lengthOf(target.x - feet.x, target.z - feet.z))))
  for (const length of BEND_LENGTHS.map((radii) => radii * radius)) {
    for (const heading of BEND_ANGLES.map((degrees) => turned(straight, degrees))) {
      const bend = vec3(feet.x + xOf(heading) * length, high, feet.z + zOf(heading) * length)
      const onward = lengthOf(target.x - bend.x, target.z - bend.z)
      if (flights.length >= FLIGHTS_A_BRINK || length + onward > envelopeOf(gauge, target.y - feet.y))
        continue
      if (!leads(bend) || !isClear(start, bend)) continue
      const turn = headingOf(target.x - bend.x, target.z - bend.z)
      flights.push(moveOf(kind, heading, amountOf(gauge, length), turn, Math.max(1, amountOf(gauge, onward))))
    }
  }
  return flights
}
