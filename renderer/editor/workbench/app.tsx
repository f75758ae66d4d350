import { Tooltip } from 'radix-ui'
import { Fragment, type ReactNode } from 'react'
import { OpenDialogs } from '../../ui/ask.tsx'
import { ErrorBoundary } from '../../ui/error-boundary.tsx'
import { NoticeList } from '../../ui/notice-list.tsx'
import { hasNativeMenu } from '../backend/native.ts'
import { EditorContext } from '../document/editor-context.ts'
import { ContextMenu } from './actions/context-menu.tsx'
import { Dock } from './dock.tsx'
import { contributed } from './feature.ts'
import { MenuBar } from './menu-bar.tsx'
import { useOpenLevel } from './open-level.ts'
import './shell.css'
import { StatusBar } from './status-bar.tsx'
import { Toolbar } from './toolbar.tsx'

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
