import { contributed } from '../feature.ts'
import { showPanel } from '../layout.ts'
import type { Action } from './action.ts'

const LAST = 999

let actions: Action[] | undefined

/** Every action, in order, with one for each panel. */
export function allActions(): Action[] {
  return (actions ??= [
    ...contributed('actions'),
    ...contributed('derivedActions').flatMap((derive) => derive()),
    ...panelActions(),
  ].sort((a, b) => (a.order ?? LAST) - (b.order ?? LAST)))
}

export function findAction(id: string): Action | undefined {
  return allActions().find((action) => action.id === id)
}

/** The actions that pass a test, in the runs that lines part. */
export function sectionsOf(belongs: (action: Action) => boolean | undefined): Action[][] {
  const sections = new Map<number, Action[]>()
  for (const action of allActions().filter(belongs)) {
    const hundred = Math.floor((action.order ?? LAST) / 100)
    sections.set(hundred, [...(sections.get(hundred) ?? []), action])
  }
  return [...sections.values()]
}

function panelActions(): Action[] {
  return contributed('panels')
    .filter(({ area }) => area !== 'centre')
    .map(({ id, title, icon }) => ({
      id: `panel.${id}`,
      label: `${title} panel`,
      icon,
      menu: 'View',
      order: 700,
      during: 'level',
      run: (editor) => showPanel(editor, id),
    }))
}
