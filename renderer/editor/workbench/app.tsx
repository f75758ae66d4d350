import { Tooltip } from 'radix-ui'
import { Fragment, type ReactNode } from 'react'
import { OpenDialogs } from '../../ui/ask.tsx'
import { ErrorBoundary } from '../../ui/error-boundary.tsx'
import { NoticeList } from '../../ui/notice-list.tsx'
import { hasNativeMenu } from '../backend/native.ts'
import { EditorContext } from '../document/editor-context.ts'
import { ActionButton } from './actions/action-controls.tsx'
import { sectionsOf } from './actions/action-list.ts'
import type { Action } from './actions/action.ts'
import { ContextMenu } from './actions/context-menu.tsx'
import { Dock } from './dock.tsx'
import { contributed } from './feature.ts'
import { MenuBar } from './menu-bar.tsx'
import { useOpenLevel } from './open-level.ts'
import './shell.css'
import { StatusBar } from './status-bar.tsx'

export function App(): ReactNode {
  const { editor, count } = useOpenLevel()
  return (
    <Tooltip.Provider delayDuration={450} disableHoverableContent>
      <EditorContext value={editor}>
        <div className="app">
          <header className="top-bar">
            <h1 className="unseen">Foothold</h1>
            {!hasNativeMenu && <MenuBar />}
            {editor && <Toolbar />}
          </header>
          {/* By key, so that no component keeps anything of the level before. */}
          <Fragment key={count}>
            <main className="workspace">
              {editor ? <Dock /> : contributed('welcome').map((Welcome, index) => <Welcome key={index} />)}
            </main>
            {editor && <StatusBar />}
          </Fragment>
        </div>
        {editor && <ContextMenu />}
      </EditorContext>
      <ErrorBoundary>
        {contributed('dialogs').map((Dialog, index) => (
          <Dialog key={index} />
        ))}
        <OpenDialogs />
      </ErrorBoundary>
      <NoticeList also={editor?.notices} />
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
