import type { Vector3 } from 'three'

export function slideCamera(_eye: Vector3, move: Vector3): Vector3 {
  return move
}
