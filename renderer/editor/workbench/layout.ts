import type { AddPanelPositionOptions, DockviewApi, SerializedDockview } from 'dockview-react'
import { defineSetting } from '../backend/settings.ts'
import type { Editor } from '../document/editor.ts'
import { perLevel } from '../document/per-level.ts'
import { contributed, type Panel } from './feature.ts'

const savedLayout = defineSetting<Partial<SerializedDockview>>('layout', {})

const VIEWPORT = 'viewport'
/** In the order in which they are docked. */
const AREAS: Panel['area'][] = ['centre', 'left', 'right', 'left-below', 'bottom']

/** The dock is absent until it is mounted. A panel that is asked for before then waits. */
const docking = perLevel((): { dock?: DockviewApi; waiting?: [id: string, height: number] } => ({}))

/** Lays the panels out as the designer left them, and remembers what they change. */
export function adoptDock(editor: Editor, api: DockviewApi): void {
  const { waiting } = Object.assign(docking(editor), { dock: api })
  const { hidden } = editor
  hidden.addEventListener('abort', () =>
    Object.assign(docking(editor), { dock: undefined, waiting: undefined }),
  )
  try {
    api.fromJSON(savedLayout.get() as SerializedDockview)
    pinViewport(api)
  } catch {
    // None was saved, or it names a panel that is gone.
    resetLayout(editor)
  }
  api.onDidLayoutChange(() => {
    if (!hidden.aborted && api.getPanel(VIEWPORT)) savedLayout.set(api.toJSON())
  })
  if (waiting !== undefined) showPanel(editor, ...waiting)
}

export function resetLayout(editor: Editor): void {
  const api = docking(editor).dock
  if (!api) return
  api.clear()
  const panels = contributed('panels').filter(({ startsClosed }) => !startsClosed)
  for (const panel of panels.sort(
    (a, b) => AREAS.indexOf(a.area) - AREAS.indexOf(b.area) || a.order - b.order,
  ))
    addPanel(api, panel)
  pinViewport(api)
  const roomy = api.width > 1600
  groupIn(api, 'left')?.api.setSize({ width: roomy ? 290 : 226 })
  groupIn(api, 'right')?.api.setSize({ width: roomy ? 340 : 284 })
  groupIn(api, 'bottom')?.api.setSize({ height: Math.round(api.height * 0.25) })
  groupIn(api, 'left-below')?.api.setSize({ height: Math.round(api.height * 0.38) })
}

/** Opens a panel if it is closed, and brings it to the front, at least so many pixels high. */
export function showPanel(editor: Editor, id: string, height = 0): void {
  const panel = contributed('panels').find((each) => each.id === id)
  const { dock } = docking(editor)
  if (!dock) docking(editor).waiting = [id, height]
  if (!dock || !panel) return
  if (dock.hasMaximizedGroup()) dock.exitMaximizedGroup()
  if (!dock.getPanel(id)) addPanel(dock, panel)
  const shown = dock.getPanel(id)
  shown?.api.setActive()
  if (shown && shown.group.height < height)
    shown.group.api.setSize({ height: Math.min(height, dock.height * 0.6) })
}

export function toggleFullViewport(editor: Editor): void {
  const { dock } = docking(editor)
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup()
  else dock?.getPanel(VIEWPORT)?.api.maximize()
}

function pinViewport(api: DockviewApi): void {
  const group = api.getPanel(VIEWPORT)?.group
  if (!group) throw new Error('The layout has no viewport.')
  group.header.hidden = true
  group.locked = true
}

function groupIn(api: DockviewApi, area: Panel['area']): DockviewApi['groups'][number] | undefined {
  return contributed('panels')
    .flatMap((panel) => (panel.area === area ? (api.getPanel(panel.id)?.group ?? []) : []))
    .at(0)
}

function addPanel(api: DockviewApi, { id, title, area }: Panel): void {
  const joins = groupIn(api, area)
  api.addPanel({
    id,
    title,
    component: id,
    inactive: joins !== undefined,
    position: joins ? { referenceGroup: joins } : newPosition(api, area),
    ...(area !== 'centre' && {
      initialWidth: area === 'left' || area === 'right' ? 260 : undefined,
      initialHeight: 200,
    }),
    // Otherwise the canvas is taken out of the page whenever panels are moved.
    ...(area === 'centre' && { renderer: 'always' }),
  })
}

function newPosition(api: DockviewApi, area: Panel['area']): AddPanelPositionOptions | undefined {
  const left = groupIn(api, 'left')
  if (area === 'centre') return undefined
  if (area === 'bottom') return { referencePanel: VIEWPORT, direction: 'below' }
  if (area === 'left-below' && left) return { referenceGroup: left, direction: 'below' }
  return { direction: area === 'right' ? 'right' : 'left' }
}
