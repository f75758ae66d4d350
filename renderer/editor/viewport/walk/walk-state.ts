import type { Game } from '../../../player/game.ts'
import type { Frame } from '../../../player/protocol.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import type { Recording } from './recording.ts'

export const thirdPerson = defineSetting('walk.thirdPerson', false)
export const showContacts = defineSetting('walk.contacts', true)
export const showTrail = defineSetting('walk.trail', true)
export const showReadout = defineSetting('walk.readout', true)
export const playSounds = defineSetting('walk.sounds', true)
export const hasWalked = defineSetting('walk.hasWalked', false)

interface WalkState {
  /** Set from the key press until the first tick, or until a replay has been traced. */
  preparing: boolean
  game: Game | undefined
  /** Of the walk under way, or else of the last one. */
  recording: Recording | undefined
  /** The tick that the timeline has been scrubbed to. */
  cursor: number | undefined
}

export const walk = levelStore<WalkState>({
  preparing: false,
  game: undefined,
  recording: undefined,
  cursor: undefined,
})

/** The tick to inspect: the latest of a walk, or the one under the timeline's cursor. */
export function inspectedFrame(editor: Editor): Frame | undefined {
  const { game, recording, cursor } = walk.of(editor).getState()
  return game ? game.latest : cursor === undefined ? undefined : recording?.frames[cursor]
}
