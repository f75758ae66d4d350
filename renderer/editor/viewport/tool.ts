import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { Ray } from 'three'
import type { Action } from '../workbench/actions/action.ts'
import { createStore } from '../../ui/store.ts'
import type { Viewport } from './viewport.ts'

export interface Pointer {
  /** In CSS pixels from the viewport's top left corner. */
  x: number
  y: number
  /** In world space, with a direction of length 1. */
  ray: Ray
  shift: boolean
  /** Ctrl, or Cmd on a Mac. */
  ctrl: boolean
}

/** A tool in the hand: a small state machine fed by the left button. The other buttons, and Alt, belong to the camera. */
export interface ToolSession {
  down?: (pointer: Pointer) => void
  /** With or without the button held, and also when a modifier key changes. */
  move?: (pointer: Pointer) => void
  up?: (pointer: Pointer) => void
  doubleClick?: (pointer: Pointer) => void
  /** The pointer left the viewport with no button held. */
  leave?: () => void
  /** Gives true if it used the wheel, which the camera then does not get. Away from the user is positive. */
  wheel?: (pointer: Pointer, notches: number) => boolean
  /** Esc. Gives true if there was something to cancel. */
  cancel?: () => boolean
  dispose: () => void
}

export interface Tool extends Pick<Action, 'keys' | 'order' | 'menu'> {
  id: string
  label: string
  icon: LucideIcon
  /** How to use it, in a line for the status bar. */
  hint: string
  /** Its settings, shown over the viewport while it is in the hand. */
  Options?: ComponentType
  take: (viewport: Viewport) => ToolSession
}

/** The tool that the editor starts with, and that Esc returns to. */
export const USUAL_TOOL = 'move'

export const useTool = createStore({ id: USUAL_TOOL })

export function chooseTool(id: string): void {
  useTool.setState({ id })
}
