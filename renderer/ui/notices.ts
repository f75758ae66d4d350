import { messageOf } from '../../core/level/input-error.ts'
import { createStore } from './store.ts'

export interface Notice {
  message: string
  tone: 'info' | 'warning' | 'error'
  button?: { label: string; run: () => void }
}

const MOST_SHOWN = 4
const MOST_LINES = 6
const SHOWN_FOR = { info: 4000, warning: 10_000 }

export const useNotices = createStore<{ notices: Notice[] }>({ notices: [] })

/** A message in the corner of the window. An error stays until it is dismissed. */
export function notify(message: string, tone: Notice['tone'] = 'info', button?: Notice['button']): void {
  const notice = { message, tone, button }
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.message !== message), notice].slice(-MOST_SHOWN),
  }))
  if (tone !== 'error') setTimeout(() => dismiss(notice), SHOWN_FOR[button ? 'warning' : tone])
}

/** One notice with a line for each of the first few messages, or none if there are no messages. */
export function notifyAll(messages: string[], tone: Notice['tone']): void {
  const lines = messages.slice(0, MOST_LINES)
  if (messages.length > MOST_LINES) lines.push(`And ${messages.length - MOST_LINES} more.`)
  if (lines.length > 0) notify(lines.join('\n'), tone)
}

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }))
}

/** Work that the designer cancelled is no error. */
export function reportError(error: unknown): void {
  if (!(error instanceof Error && error.name === 'AbortError')) notify(messageOf(error), 'error')
}
