import type { Action } from '../actions/action.ts'

/** A word for where an action is found, which tells "Add: Box" from "Tool: Box". */
export function placeOf({ id, menu, overlay }: Action): string {
  return id.startsWith('tool.') ? 'Tool' : (menu ?? (overlay ? 'Show' : 'Edit'))
}
