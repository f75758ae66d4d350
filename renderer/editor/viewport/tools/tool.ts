import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { Ray, Vector3 } from 'three'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import type { Action, Listing } from '../../workbench/actions/action.ts'
import { contributed } from '../../workbench/feature.ts'
import type { Viewport } from '../viewport.ts'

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
  /** Enter. */
  finish?: () => void
  /** Delete and the arrows. They give true if the tool had parts of its own to use them on, in place of the selection. */
  remove?: () => boolean
  nudge?: (offset: Vector3) => boolean
  dispose: () => void
}

export interface Tool extends Pick<Listing, 'keys' | 'order' | 'menu' | 'family'> {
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

export const toolChoice = levelStore({ id: USUAL_TOOL })

export function toolIdOf(editor: Editor): string {
  return toolChoice.of(editor).getState().id
}

export function chooseTool(editor: Editor, id: string): void {
  toolChoice.of(editor).setState({ id })
}

export function findTool(id: string): Tool | undefined {
  return contributed('tools').find((tool) => tool.id === id)
}

export function useTool(): Tool | undefined {
  return findTool(toolChoice.useState().id)
}

export function toolActions(): Action[] {
  return contributed('tools').map(({ id, label, hint, icon, keys, order, menu, family }) => ({
    id: `tool.${id}`,
    label,
    description: hint,
    icon,
    keys,
    order,
    menu,
    toolbar: 'tools',
    family,
    checked: (editor: Editor) => toolIdOf(editor) === id,
    run: (editor: Editor) => chooseTool(editor, id),
  }))
}
