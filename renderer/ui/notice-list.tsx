import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { Button, IconButton } from './button.tsx'
import { windowNotices, type Notice, type Notices } from './notices.ts'

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert }

/** The window's own notices, and those of whatever is open in it. */
export function NoticeList({ also }: { also: Notices | undefined }): ReactNode {
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      <Rows of={windowNotices} />
      {also && <Rows of={also} />}
    </section>
  )
}

function Rows({ of }: { of: Notices }): ReactNode {
  return useStore(of.store).notices.map((notice) => (
    <NoticeRow key={notice.topic} notice={notice} dismiss={() => of.dismiss(notice)} />
  ))
}

function NoticeRow({ notice, dismiss }: { notice: Notice; dismiss: () => void }): ReactNode {
  const { message, tone, button } = notice
  const Icon = ICONS[tone]
  function press(): void {
    dismiss()
    button?.run()
  }
  return (
    <div className="notice" role={tone === 'error' ? 'alert' : 'status'}>
      <Icon className={tone} />
      <p>{message}</p>
      {button && <Button onClick={press}>{button.label}</Button>}
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  )
}
