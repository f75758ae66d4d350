import { Tooltip } from 'radix-ui'
import type { ReactNode } from 'react'
import { ActionButton } from './actions/action-controls.tsx'
import { sectionsOf } from './actions/action-list.ts'
import type { Action } from './actions/action.ts'
import { ContextMenu } from './actions/context-menu.tsx'
import { hasNativeMenu } from '../backend/native.ts'
import { contributed } from './feature.ts'
import { useEditor } from '../document/editor.ts'
import { OpenDialogs } from '../../ui/ask.tsx'
import { ErrorBoundary } from '../../ui/error-boundary.tsx'
import { NoticeList } from '../../ui/notice-list.tsx'
import { Dock } from './dock.tsx'
import { MenuBar } from './menu-bar.tsx'
import './shell.css'
import { StatusBar } from './status-bar.tsx'

export function App(): ReactNode {
  const isOpen = useEditor((state) => state.project !== undefined)
  return (
    <Tooltip.Provider delayDuration={450} disableHoverableContent>
      <div className="app">
        <header className="top-bar">
          <h1 className="unseen">Foothold</h1>
          {!hasNativeMenu && <MenuBar />}
          {isOpen && <Toolbar />}
        </header>
        <main className="workspace">
          {isOpen ? <Dock /> : contributed('welcome').map((Welcome, index) => <Welcome key={index} />)}
        </main>
        {isOpen && <StatusBar />}
      </div>
      <ErrorBoundary>
        {contributed('dialogs').map((Dialog, index) => (
          <Dialog key={index} />
        ))}
        <OpenDialogs />
      </ErrorBoundary>
      <ContextMenu />
      <NoticeList />
    </Tooltip.Provider>
  )
}

function Toolbar(): ReactNode {
  return (
    <div className="toolbar" role="toolbar" aria-label="Tools">
      <ToolbarGroups place="history" />
      <ToolbarGroups place="tools" />
      <ToolbarGroups place="options" />
      <span className="grow" />
      <ToolbarGroups place="play" />
    </div>
  )
}

function ToolbarGroups({ place }: { place: Action['toolbar'] }): ReactNode {
  return sectionsOf(({ toolbar }) => toolbar === place).map((actions) => (
    <span key={actions[0].id} className={`toolbar-group ${place}`}>
      {actions.map((action) => (
        <ActionButton key={action.id} action={action} labelled={place === 'play'} />
      ))}
    </span>
  ))
}
