import { useEffect, useState, type ReactNode } from 'react'
import type { Progress } from '../../backend/client.ts'
import { createStore } from '../../../ui/store.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'

/** Quick work ends before this, without a dialog flashing by. */
const SHOW_AFTER_MS = 300

export interface Watching {
  onProgress: (progress: Progress) => void
  signal: AbortSignal
}

const useWork = createStore<{ work?: { title: string; progress?: Progress; cancel: () => void } }>({})

/** Shows a dialog with a bar and Cancel for as long as `work` runs. */
export async function withProgress<T>(title: string, work: (watching: Watching) => Promise<T>): Promise<T> {
  const controller = new AbortController()
  const show = (progress?: Progress): void =>
    useWork.setState({ work: { title, progress, cancel: () => controller.abort() } })
  show()
  try {
    return await work({ onProgress: show, signal: controller.signal })
  } finally {
    useWork.setState({ work: undefined })
  }
}

export function WorkDialog(): ReactNode {
  const work = useWork((state) => state.work)
  const [isSlow, setSlow] = useState(false)
  const isWorking = work !== undefined
  useEffect(() => {
    const timer = setTimeout(() => setSlow(isWorking), isWorking ? SHOW_AFTER_MS : 0)
    return () => clearTimeout(timer)
  }, [isWorking])
  if (!work || !isSlow) return null
  return (
    <Dialog title={work.title} onClose={work.cancel} buttons={<Button onClick={work.cancel}>Cancel</Button>}>
      <div className="column">
        <p className="quiet clip">{work.progress?.stage ?? 'Starting'}</p>
        <progress aria-label="Progress" value={work.progress?.fraction} style={{ width: '100%' }} />
      </div>
    </Dialog>
  )
}
