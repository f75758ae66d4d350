import { expect, test } from 'vitest'
import { PLAYER_PRESETS, PRESET_NAMES, presetOf, withPreset } from './player-presets.ts'
import { emptyLevel, playerOf } from './schema/level.ts'

test.each(PRESET_NAMES)('%s is a lawful player, keeps the reach, and is known again', (name) => {
  const player = playerOf(withPreset({ ...emptyLevel(''), player: { reach: 3, speed: 1 } }, name))
  expect([presetOf(player), player.reach]).toEqual([name, 3])
  expect(presetOf({ ...player, speed: 1 })).toBeUndefined()
})

test("a new level has Foothold's own", () => {
  expect(presetOf(playerOf(emptyLevel('')))).toBe('foothold')
})

test.each([
  ['godot', 4.5],
  ['unreal', 4.2],
  ['quake', 270 * 0.032],
] as const)('%s jumps at the speed that its engine gives it', (name, speed) => {
  const { gravity, jumpHeight } = PLAYER_PRESETS[name].movement
  expect(Math.sqrt(2 * gravity * jumpHeight)).toBeCloseTo(speed, 1)
})
