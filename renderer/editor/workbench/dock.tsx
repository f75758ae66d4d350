import { DockviewReact, type DockviewTheme, type IDockviewPanelHeaderProps } from 'dockview-react'
import 'dockview-react/dist/styles/dockview.css'
import { X } from 'lucide-react'
import { useState, type FunctionComponent, type ReactNode } from 'react'
import { ErrorBoundary } from '../../ui/error-boundary.tsx'
import { useEditor } from '../document/editor-context.ts'
import './dock.css'
import { contributed, type Panel } from './feature.ts'
import { adoptDock } from './layout.ts'

const THEME: DockviewTheme = { name: 'foothold', className: 'dock-theme' }

export function Dock(): ReactNode {
  const editor = useEditor()
  const [components] = useState(() =>
    Object.fromEntries(contributed('panels').map((panel) => [panel.id, contentOf(panel)])),
  )
  return (
    <DockviewReact
      theme={THEME}
      components={components}
      defaultTabComponent={Tab}
      onReady={({ api }) => adoptDock(editor, api)}
    />
  )
}

function contentOf({ id, Content }: Panel): FunctionComponent {
  return () => (
    <div className="panel" data-panel={id}>
      <ErrorBoundary>
        <Content />
      </ErrorBoundary>
    </div>
  )
}

function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const panel = contributed('panels').find(({ id }) => id === api.id)
  if (!panel) return null
  return (
    <span className="dock-tab">
      <panel.icon />
      {panel.title}
      {panel.Badge && <panel.Badge />}
      <X
        className="dock-tab-close"
        onPointerDown={(event) => event.preventDefault()}
        onClick={() => api.close()}
      />
    </span>
  )
}
