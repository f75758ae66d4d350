import type { RoleType } from '../../../../core/level/schema/roles.ts'
import { COLOURS } from '../../../scene/colours.ts'

const MEANINGS: Partial<Record<RoleType, string>> = {
  spawn: COLOURS.spawn,
  safe: COLOURS.safe,
  hazard: COLOURS.hazard,
  goal: COLOURS.goal,
  blocker: COLOURS.blocker,
  cut: COLOURS.cut,
}

/** The colour in which the editor shows something that the player cannot see. */
export function roleColour(role: RoleType | undefined): string {
  return (role && MEANINGS[role]) ?? COLOURS.trigger
}
