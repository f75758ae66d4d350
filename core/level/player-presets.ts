import { emptyLevel, type Level, type Player } from './schema/level.ts'

/** How a character moves. Its reach is the game's own choice, so no preset has one. */
export type Movement = Pick<
  Player,
  'radius' | 'height' | 'stepHeight' | 'maxSlope' | 'speed' | 'jumpHeight' | 'gravity'
>

/** What it can do besides walk and jump. */
type Verbs = Pick<Player, 'crouchHeight' | 'sprintSpeed'>

const NO_VERBS: Verbs = { crouchHeight: 0, sprintSpeed: 0 }

/** The default characters of other engines, in metres. The manual's page on walking gives each figure's source. */
export const PLAYER_PRESETS = {
  foothold: {
    title: 'Foothold',
    verbs: { crouchHeight: 1, sprintSpeed: 6 },
    movement: {
      radius: 0.3,
      height: 1.8,
      stepHeight: 0.35,
      maxSlope: 45,
      speed: 4,
      jumpHeight: 0.9,
      gravity: 20,
    },
  },
  godot: {
    title: 'Godot',
    verbs: {},
    // It has no step, but its round foot rides over an edge that it meets at under 45°.
    movement: {
      radius: 0.5,
      height: 2,
      stepHeight: 0.14,
      maxSlope: 45,
      speed: 5,
      jumpHeight: 1.03,
      gravity: 9.8,
    },
  },
  unity: {
    title: 'Unity',
    verbs: { sprintSpeed: 6 },
    movement: {
      radius: 0.5,
      height: 2,
      stepHeight: 0.3,
      maxSlope: 45,
      speed: 4,
      jumpHeight: 1.2,
      gravity: 15,
    },
  },
  unreal: {
    title: 'Unreal',
    verbs: {},
    movement: {
      radius: 0.34,
      height: 1.76,
      stepHeight: 0.45,
      maxSlope: 44.8,
      speed: 6,
      jumpHeight: 0.9,
      gravity: 9.8,
    },
  },
  quake: {
    title: 'Quake',
    verbs: {},
    // At 0.032 m to a unit, as its maps are imported.
    movement: {
      radius: 0.512,
      height: 1.792,
      stepHeight: 0.576,
      maxSlope: 45.6,
      speed: 10.24,
      jumpHeight: 1.458,
      gravity: 25.6,
    },
  },
} satisfies Record<string, { title: string; verbs: Verbs; movement: Movement }>

export type PlayerPreset = keyof typeof PLAYER_PRESETS

export const PRESET_NAMES = Object.keys(PLAYER_PRESETS) as PlayerPreset[]

export function withPreset(level: Level, preset: PlayerPreset): Level {
  const { movement, verbs } = PLAYER_PRESETS[preset]
  return { ...level, player: { ...level.player, ...movement, ...NO_VERBS, ...verbs } }
}

/** Unlike a file that says nothing of them, a new level lets the player use every verb. */
export function newLevel(name: string): Level {
  return { ...emptyLevel(name), player: { ...PLAYER_PRESETS.foothold.verbs, keepsPlatformSpeed: true } }
}

/** The preset that a player moves as, if any. */
export function presetOf(player: Player): PlayerPreset | undefined {
  return PRESET_NAMES.find((name) =>
    Object.entries(PLAYER_PRESETS[name].movement).every(
      ([key, value]) => player[key as keyof Movement] === value,
    ),
  )
}
