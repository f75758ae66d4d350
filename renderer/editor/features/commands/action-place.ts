import type { Action } from '../../workbench/actions/action.ts'

/** A word for where an action is found: its menu, if it has one. */
export function placeOf({ id, menu, overlay }: Action): string {
  return menu ?? (id.startsWith('tool.') ? 'Tool' : overlay ? 'Show' : 'Edit')
}
