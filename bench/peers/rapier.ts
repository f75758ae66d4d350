import Rapier from '@dimforge/rapier3d-compat'
import type { WalkerSettings } from '../../core/collision/index.ts'
import { RADIANS_PER_DEGREE } from '../../core/geometry/trig.ts'
import type { TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import { vec3 } from '../../core/geometry/vec3.ts'
import type { PeerCharacter } from './character.ts'

await Rapier.init()
const OFFSET = 0.01

/** Rapier's kinematic controller on a static mesh. Its world is stepped only once, to build the broad phase. */
export function createRapierCharacter(
  { positions, indices }: TriangleMesh,
  settings: WalkerSettings,
): PeerCharacter {
  const { radius, height, stepHeight, maxSlope, gravity, jumpHeight } = settings
  const world = new Rapier.World(vec3())
  world.createCollider(
    Rapier.ColliderDesc.trimesh(new Float32Array(positions), indices, Rapier.TriMeshFlags.FIX_INTERNAL_EDGES),
  )
  const capsule = world.createCollider(Rapier.ColliderDesc.capsule(height / 2 - radius, radius))
  const controller = world.createCharacterController(OFFSET)
  controller.enableAutostep(stepHeight, 0.05, false)
  controller.enableSnapToGround(stepHeight)
  controller.setMaxSlopeClimbAngle(maxSlope * RADIANS_PER_DEGREE)
  controller.setMinSlopeSlideAngle(maxSlope * RADIANS_PER_DEGREE)
  world.step()
  let rise = 0

  const peer = {
    position: vec3(),
    grounded: false,
    teleport(x: number, y: number, z: number): void {
      moveTo(x, y + OFFSET, z)
      peer.grounded = false
      rise = 0
    },
    step(input: { x: number; z: number; jump?: boolean }, seconds: number): void {
      if (peer.grounded && rise <= 0) rise = input.jump ? Math.sqrt(2 * gravity * jumpHeight) : 0
      else rise -= gravity * seconds
      controller.computeColliderMovement(capsule, vec3(input.x * seconds, rise * seconds, input.z * seconds))
      const { x, y, z } = controller.computedMovement()
      moveTo(peer.position.x + x, peer.position.y + y, peer.position.z + z)
      peer.grounded = controller.computedGrounded()
    },
    dispose: (): void => world.free(),
  }

  function moveTo(x: number, y: number, z: number): void {
    peer.position = vec3(x, y, z)
    capsule.setTranslation(vec3(x, y + height / 2, z))
  }

  return peer
}
