import { itemIdsOf } from '../../level/references.ts'
import type { Level } from '../../level/schema/level.ts'
import { animationsOf } from '../bake/animations.ts'
import { castOf, type Member } from '../bake/cast.ts'
import { traitsOf } from '../roles/roles.ts'
import { eventsOf, type ObjectEvent } from './listening.ts'

export const SCRIPT_TYPES_FILE = 'foothold.d.ts'

/** The text of `foothold.d.ts`: the script API, with the level's own ids as types. */
export function scriptTypes(level: Level): string {
  const cast = castOf(level)
  const { things } = cast
  const ids = (wanted: (thing: Member) => boolean): string => union(things.filter(wanted).map(({ id }) => id))
  const giving = (event: ObjectEvent): string => ids(({ role, lamp }) => eventsOf(role, lamp).includes(event))
  const kinds = new Map((level.variables ?? []).map(({ id, value }) => [id, typeof value]))
  const variables = [...kinds].map(([id, kind]) => `  ${JSON.stringify(id)}: ${kind}\n`).join('')
  return `// Written by Foothold from the level. Changes to this file are lost.

/** An object with a role, a light or a sound, or an empty marker. Give plain scenery the role Prop to use it. */
type ObjectId = ${ids(() => true)}
type UsableId = ${giving('use')}
type VolumeId = ${giving('enter')}
type PickupId = ${giving('pickup')}
type SwitchableId = ${giving('on')}
type LiftId = ${giving('arrive')}
type CrateId = ${ids(({ role }) => traitsOf(role).portable === true)}
type AnimatedId = ${union(animationsOf(level, cast).map(({ object }) => object))}
type ItemId = ${union(itemIdsOf(level))}
type DialogueId = ${union((level.dialogues ?? []).map(({ id }) => id))}

/** The level's variables: the only place where a script can keep anything from one event to the next. */
declare const variables: {
${variables}}
${API}`
}

function union(names: string[]): string {
  return (
    [...new Set(names)]
      .sort()
      .map((name) => JSON.stringify(name))
      .join(' | ') || 'never'
  )
}

const API = `
/** [x, y, z] in metres, Y up. */
type Vector = readonly [x: number, y: number, z: number]

/** Adds handlers. Call these at the top level of a script. */
declare const on: {
  /** The level begins, or begins again. */
  start(handler: () => void): void
  /** The player uses the object. Its role has already acted. */
  use(object: UsableId, handler: () => void): void
  /** The player uses this item from the inventory on the object. They keep it unless you take it. */
  useItem(item: ItemId, object: UsableId, handler: () => void): void
  /** The player enters the volume, or steps on the plate. */
  enter(volume: VolumeId, handler: () => void): void
  /** The player leaves the volume, or steps off the plate. */
  leave(volume: VolumeId, handler: () => void): void
  /** The player picks up this item or crate. */
  pickUp(object: PickupId, handler: () => void): void
  /** A door opens, a switch or lamp turns on, a plate is pressed, a socket is filled or a code lock is solved. */
  turnOn(object: SwitchableId, handler: () => void): void
  /** A door closes, a switch or lamp turns off, a plate is released or a socket is emptied. */
  turnOff(object: SwitchableId, handler: () => void): void
  /** The lift reaches a stop, or the dial a position. A lift starts at stop 0. */
  arrive(lift: LiftId, handler: (stop: number) => void): void
  /** The player makes this item by combining two others. */
  combine(made: ItemId, handler: () => void): void
  /** The timer of this name runs out. See game.startTimer. */
  timer(name: string, handler: () => void): void
}

/** Acts on the level, and asks about it. Call these inside a handler. */
declare const game: {
  /** Opens a door, even a locked one, or turns on a switch, lamp or lift. Anything else is shown. */
  open(object: ObjectId): void
  /** Closes a door, or turns off a switch, lamp or lift. Anything else is hidden. */
  close(object: ObjectId): void
  /** Opens it if it is closed, and closes it if it is open. */
  toggle(object: ObjectId): void
  /** Whether it is open, on, pressed, filled or solved. */
  isOn(object: ObjectId): boolean
  /** Puts the object and its children in the game. */
  show(object: ObjectId): void
  /** Takes the object and its children out of the game: unseen, not solid, and noticing nothing. */
  hide(object: ObjectId): void
  /** Whether it is in the game. An item that has been picked up is not. */
  isShown(object: ObjectId): boolean
  /** Sends the lift to a stop or turns the dial to a position, by default the next. A lift starts at stop 0. */
  sendLift(lift: LiftId, stop?: number): void
  /** The stop of the lift or the position of the dial, or undefined while it moves. */
  stopOf(lift: LiftId): number | undefined

  /** Puts one in the inventory. */
  give(item: ItemId): void
  /** Takes one from the inventory, if there is one. */
  take(item: ItemId): void
  /** Whether the player holds at least one. */
  has(item: ItemId): boolean
  /** How many the player holds. */
  count(item: ItemId): number

  /** Shows a subtitle. */
  say(text: string, speaker?: string): void
  /** Opens one of the level's dialogues. Time stands still until the player chooses. */
  startDialogue(dialogue: DialogueId): void
  /** Changes what the player is told to do. */
  setObjective(text: string): void
  /** Plays a sound file once, such as "sounds/bell.ogg", from an object if one is given. Write the path out in full, so that it is exported. */
  playSound(source: string, at?: ObjectId): void
  /** Plays a clip of the object's mesh: once, holding its last pose, or over and over. Nothing solid changes. */
  playAnimation(id: AnimatedId, clip: string, loop?: boolean): void
  /** Stops the clips that wires and scripts have played on it. */
  stopAnimation(id: AnimatedId): void

  /** Puts the player at the object, at rest, facing as it does. */
  teleport(to: ObjectId): void
  /** Makes the object the place where a fall puts the player. */
  setSafePoint(at: ObjectId): void
  /** Wins the level. */
  win(): void

  /** Calls the on.timer handlers of this name once, after these seconds. Starting it again starts the wait again. */
  startTimer(name: string, seconds: number): void
  /** Stops the timer, if it is running. */
  stopTimer(name: string): void
  /** From 0 up to 1, and the same series in every game. Math.random is this too. */
  random(): number

  /** Where the player's feet and eye are, and the way they look, of length 1. */
  player(): { position: Vector; eye: Vector; facing: Vector }
  /** Whether the player is crouching. */
  isCrouching(): boolean
  /** The crate in the player's hands, if there is one. */
  carried(): CrateId | undefined
  /** Where the middle of the object is now. A crate that is carried is at the player's feet. */
  positionOf(object: ObjectId): Vector
  /** The first solid along a line, if there is one within maxDistance metres (by default 1000). */
  castRay(from: Vector, direction: Vector, maxDistance?: number): { object: string; distance: number; point: Vector; normal: Vector } | undefined
}

declare const console: {
  /** Writes to the editor's console, with a link to this line. */
  log(...values: unknown[]): void
  info(...values: unknown[]): void
  warn(...values: unknown[]): void
  error(...values: unknown[]): void
}
`
