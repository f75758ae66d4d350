import { add, cross, distance, dot, subtract, vec3, type Vec3 } from '../geometry/vec3.ts'
import { directionOf } from './input.ts'
import type { Stage } from './stage.ts'

/** The object whose faces are all seen from behind at this place, no further apart than `width`. */
export function shellRound({ world, logic }: Stage, feet: Vec3, width: number): string | undefined {
  const middle = add(feet, vec3(0, logic.player.height / 2, 0))
  const hits = [0, 90, 180, 270, 45, 135, 225, 315].flatMap((yaw) => {
    const direction = directionOf(yaw + 7)
    const hit = world.raycast(middle, direction, width)
    if (!hit) return []
    const [a, b, c] = world.triangle(hit.triangle)
    const isOneSided = world
      .overlapSphere(hit.point, 1e-4)
      .every(({ triangle }) => !isReverseOf([a, b, c], world.triangle(triangle)))
    return dot(cross(subtract(b, a), subtract(c, a)), direction) > 0 && isOneSided ? hit : []
  })
  const isShut =
    hits.length === 8 &&
    hits[0].distance + hits[2].distance <= width &&
    world.raycast(middle, vec3(0, 1, 0)) !== undefined
  return isShut ? logic.objectIds[hits[0].object] : undefined
}

/** Some exporters give a wall two faces, back to back, and then neither says which side is in. */
function isReverseOf([a, b, c]: Vec3[], other: Vec3[]): boolean {
  const normalOf = ([p, q, r]: Vec3[]): Vec3 => cross(subtract(q, p), subtract(r, p))
  return (
    other.every((corner) => [a, b, c].some((own) => distance(own, corner) < 1e-4)) &&
    dot(normalOf([a, b, c]), normalOf(other)) < 0
  )
}
