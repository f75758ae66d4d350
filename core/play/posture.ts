import type { Player } from '../level/schema/level.ts'

/** The share of the walking speed that is left to a player who crouches on the ground. */
const CROUCH_PACE = 0.5

/** The player's figures, with the height that they have now. */
export function inPosture(player: Player, crouching: boolean | undefined): Player {
  return crouching && player.crouchHeight ? { ...player, height: player.crouchHeight } : player
}

/** In m/s, with the stick all the way over. Crouching does not slow a jump. */
export function topSpeed(
  { speed, sprintSpeed = 0 }: Player,
  { crouching, grounded }: { crouching: boolean; grounded: boolean },
  sprint: boolean | undefined,
): number {
  if (crouching && grounded) return speed * CROUCH_PACE
  return sprint && sprintSpeed > speed ? sprintSpeed : speed
}
