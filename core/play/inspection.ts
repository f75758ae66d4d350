import type { ContactKind } from '../collision/contacts.ts'
import { SLOPE_GRACE } from '../collision/tolerances.ts'
import type { Hit } from '../collision/world.ts'
import { invert, transformPoint } from '../geometry/transform.ts'
import { acosDegrees } from '../geometry/trig.ts'
import {
  add,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  toTriple,
  vec3,
  type Triple,
  type Vec3,
} from '../geometry/vec3.ts'
import { inPosture } from './posture.ts'
import type { Simulation } from './simulation.ts'

/** How far ahead an impact is looked for, and the pieces that an arc is cut into, in seconds. */
const HORIZON = 3
const ARC_PIECE = 0.05
/** Slower than this, in m/s, the player is going nowhere. */
const CREEP = 0.05

export interface ContactView {
  kind: ContactKind
  /** What its triangle is. The edge of a floor can be met as a wall, and the top of a wall stood on. */
  face: ContactKind
  point: Triple
  normal: Triple
  /** The id of the placed object. */
  object: string
  triangle: number
  corners: Triple[]
  /** Of a triangle that can move or vanish: its corners where the level puts it. */
  restCorners?: Triple[]
}

export interface Impact {
  point: Triple
  normal: Triple
  seconds: number
  object: string
}

/** What a designer is shown of one tick. */
export interface Inspection {
  velocity: Triple
  /** Of the ground, in degrees. Absent in the air. */
  slope?: number
  contacts: ContactView[]
  impact?: Impact
}

export function inspect(simulation: Simulation): Inspection {
  const { walker, stage, logic } = simulation
  const contacts = walker.contacts.map(({ kind, point, normal, object, triangle }): ContactView => {
    const corners = stage.world.triangle(triangle)
    const solid = stage.solids.findLast(({ firstTriangle }) => firstTriangle <= triangle)
    return {
      kind,
      face: faceKindOf(corners, normal, logic.player.maxSlope),
      point: toTriple(point),
      normal: toTriple(normal),
      object: logic.objectIds[object],
      triangle,
      corners: corners.map(toTriple),
      restCorners: solid && corners.map((corner) => toTriple(transformPoint(invert(solid.pose), corner))),
    }
  })
  const slope = walker.grounded ? acosDegrees(Math.min(1, groundFaceOf(simulation).y)) : undefined
  return { velocity: toTriple(walker.velocity), slope, contacts, impact: predictImpact(simulation) }
}

function faceKindOf([a, b, c]: Vec3[], towards: Vec3, maxSlope: number): ContactKind {
  const normal = normalize(cross(subtract(b, a), subtract(c, a)))
  const slope = acosDegrees(dot(normal, towards) < -1e-6 ? -normal.y : normal.y)
  return slope <= maxSlope + SLOPE_GRACE ? 'floor' : slope >= 180 - maxSlope ? 'ceiling' : 'wall'
}

/** What the player will hit if they go on as they are: along the ground, over what they can step on, or along their arc. */
function predictImpact(simulation: Simulation): Impact | undefined {
  const { walker, stage, logic } = simulation
  const { radius, height, stepHeight, gravity } = inPosture(logic.player, walker.crouching)
  const { position, velocity, grounded } = walker
  const sweep = (feet: Vec3, move: Vec3, clearance: number): Hit | undefined => {
    if (length(move) === 0) return undefined
    const top = height - radius
    return stage.world.sweepCapsule(
      add(feet, vec3(0, Math.min(radius + clearance, top), 0)),
      add(feet, vec3(0, top, 0)),
      radius,
      move,
      length(move),
    )
  }
  const impactOf = ({ point, normal, object }: Hit, seconds: number): Impact => ({
    point: toTriple(point),
    normal: toTriple(normal),
    seconds,
    object: logic.objectIds[object],
  })

  if (grounded) {
    if (length(velocity) < CREEP) return undefined
    const ground = groundFaceOf(simulation)
    const rise = ground.y > 0 ? -(ground.x * velocity.x + ground.z * velocity.z) / ground.y : 0
    const course = vec3(velocity.x, rise, velocity.z)
    const hit = sweep(position, scale(course, HORIZON), stepHeight)
    return hit && impactOf(hit, hit.distance / length(course))
  }
  let feet = vec3(position.x, position.y, position.z)
  for (let piece = 0; piece * ARC_PIECE < HORIZON; piece++) {
    const fall = velocity.y - gravity * (piece + 0.5) * ARC_PIECE
    const move = scale(vec3(velocity.x, fall, velocity.z), ARC_PIECE)
    const hit = sweep(feet, move, 0)
    if (hit) return impactOf(hit, (piece + hit.distance / length(move)) * ARC_PIECE)
    feet = add(feet, move)
  }
  return undefined
}

/** That of the face underfoot, upwards. On the nose of a stair it is the tread's, or level if the riser bears the player. */
function groundFaceOf({ walker, stage, logic }: Simulation): Vec3 {
  const [a, b, c] = stage.world.triangle(walker.groundTriangle)
  const normal = normalize(cross(subtract(b, a), subtract(c, a)))
  const onFace = Math.abs(dot(normal, walker.groundNormal)) > 0.999
  const walkable = acosDegrees(Math.min(1, Math.abs(normal.y))) <= logic.player.maxSlope
  return onFace || walkable ? scale(normal, Math.sign(normal.y)) : vec3(0, 1, 0)
}
