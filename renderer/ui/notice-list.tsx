import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from './button.tsx'
import { dismiss, useNotices, type Notice } from './notices.ts'

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert }

export function NoticeList(): ReactNode {
  const notices = useNotices((state) => state.notices)
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeRow key={notice.message} notice={notice} />
      ))}
    </section>
  )
}

function NoticeRow({ notice }: { notice: Notice }): ReactNode {
  const { message, tone, button } = notice
  const Icon = ICONS[tone]
  function press(): void {
    dismiss(notice)
    button?.run()
  }
  return (
    <div className="notice" role={tone === 'error' ? 'alert' : 'status'}>
      <Icon className={tone} />
      <p>{message}</p>
      {button && <Button onClick={press}>{button.label}</Button>}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
    </div>
  )
}
