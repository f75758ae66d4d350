import type { Logic } from './baked.ts'
import { behaviourOf } from './roles/roles.ts'

/** The newest. Each version adds rules, and plays a level that uses none of them as the one before did. */
export const SIMULATION_VERSION = 2

/** What version 2 added to the script API. */
const NEW_CALLS = /\bgame\s*\.\s*(stopOf|isCrouching|carried|playAnimation|stopAnimation)\b/

/** The oldest version that has every rule which the level uses. Its replays, saved games and package carry it. */
export function simulationOf({ player, things, wires, dialogues, scripts, inGame }: Logic): number {
  const guarded = [...wires, ...dialogues.flatMap(({ choices }) => choices)]
  const usesSecond =
    Boolean(inGame || player.crouchHeight || player.sprintSpeed || player.keepsPlatformSpeed) ||
    guarded.some(({ allOf, anyOf }) => [...allOf, ...anyOf].some(({ type }) => type === 'is-at')) ||
    scripts.some(({ code }) => NEW_CALLS.test(code))
  return things.reduce(
    (version, thing) => Math.max(version, (thing.role && behaviourOf(thing).simulation?.(thing.role)) ?? 1),
    usesSecond ? 2 : 1,
  )
}

/** Whether that version played the level as this one does. */
export function playsTheSame(version: number, logic: Logic): boolean {
  return version >= simulationOf(logic) && version <= SIMULATION_VERSION
}
