import type { LucideIcon } from 'lucide-react'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import type { Role, RoleType } from '../../../../core/level/schema/roles.ts'

export type RoleOf<T extends RoleType> = Extract<Role, { type: T }>

/** How the editor shows, adds, words and wires a role. `R` is as stored, so a field at its default may be absent. */
export interface RoleLook<R extends Role = Role> {
  icon: LucideIcon
  /** Of a role that the player cannot see. By default, that of a trigger. */
  colour?: string
  /** How the Add menu makes it. Without this it is not offered there. */
  preset?: RolePreset
  /** Fields that a new one takes from the id of its object. */
  named?(id: string): Partial<R>
  /** Fields that make no difference, given its others. */
  idleFields?(role: R): string[]

  /** On and off, in a condition. */
  states?: [on: string, off: string]
  /** Turning it on or off, as part of a sentence. By default, "turn NAME on", or "show NAME" if it has no on and off. */
  turning?(role: R, name: string, on: boolean): string
  startsOn?(role: R): boolean
  /** Whether it can go back and forth, so that a wire from it needs a second to undo the first. */
  reverses?(role: R): boolean
  /** What the wire tool has a wire do to it. By default, `appear`. */
  response?(role: R, sourceReverses: boolean): Response
  /** Its role once a wire works it, if the player could otherwise work it by hand. */
  outOfHand?(role: R): { role: R; verb: string } | undefined

  /** What it shows at each position, and where it starts. With these, it can be part of a combination. */
  positions?(role: R): { names: string[]; start: number }

  /** The item that the player gets from it. */
  gives?(role: R): string
  /** It can be named as a clue. */
  tells?: true
  /** Sets a field of its own in place of a wire that starts at it, or ends at it. */
  linkTo?(role: R, id: string, target: string): FieldLink<R>
  linkFrom?(role: R, id: string, source: Source): FieldLink<R> | undefined
  /** The links that its fields make. */
  needs?(role: R): Need[]
}

export interface RolePreset extends Pick<LevelObject, 'shape' | 'material'> {
  /** The part of the menu. */
  section: 'layout' | 'puzzle'
  /** `wall` lays it flat against a wall if one is pointed at. `doorway` fills the selected cut, if there is one. */
  sits: 'floor' | 'wall' | 'doorway'
  /** Those that have no default. */
  fields?: object
}

/**
 * `turn` changes its on or off, `step` sends it to its next stop, `appear` brings it into the game and `vanish`
 * takes it out. With `none`, it answers only to the player.
 */
export type Response =
  'turn' | 'step' | 'appear' | 'appear-once' | 'vanish' | 'teleport' | 'safe-point' | 'none'

export interface Source {
  id: string
  item: string | undefined
  tells: boolean
}

export interface FieldLink<R> {
  role: R
  sentence: string
}

/** It comes from whatever gives an `item`, or `from` an object, or it goes `to` one. */
export interface Need {
  /** How the one bears on the other: "unlocks". */
  verb: string
  item?: string
  from?: string
  to?: string
}

export function volume(section: RolePreset['section'], size: Triple): RolePreset {
  return { section, sits: 'floor', shape: { type: 'box', size } }
}

export function thing(sits: RolePreset['sits'], size: Triple, color: string, glow?: number): RolePreset {
  return { ...volume('puzzle', size), sits, material: { color, grid: false, ...(glow && { glow }) } }
}
