import { messageOf } from '../../core/level/input-error.ts'
import { createStore } from './store.ts'

export interface Notice {
  message: string
  tone: 'info' | 'warning' | 'error'
  button?: { label: string; run: () => void }
  /** What it is about. The next notice on that topic replaces it, and `withdraw` takes it down. */
  topic?: string
}

const MOST_SHOWN = 4
const MOST_LINES = 6
const SHOWN_FOR = { info: 4000, warning: 10_000 }

/** Messages in the corner of the window. An error stays until it is dismissed or withdrawn. */
export class Notices {
  readonly store = createStore<{ notices: Notice[] }>({ notices: [] })

  readonly notify = (
    message: string,
    tone: Notice['tone'] = 'info',
    { button, topic = message }: Pick<Notice, 'button' | 'topic'> = {},
  ): void => {
    const notice = { message, tone, button, topic }
    this.store.setState(({ notices }) => ({
      notices: [...notices.filter((other) => other.topic !== topic), notice].slice(-MOST_SHOWN),
    }))
    if (tone !== 'error') setTimeout(() => this.dismiss(notice), SHOWN_FOR[button ? 'warning' : tone])
  }

  /** One notice with a line for each of the first few messages, or none if there are no messages. */
  readonly notifyAll = (messages: string[], tone: Notice['tone'], topic?: string): void => {
    const lines = messages.slice(0, MOST_LINES)
    if (messages.length > MOST_LINES) lines.push(`And ${messages.length - MOST_LINES} more.`)
    if (lines.length > 0) this.notify(lines.join('\n'), tone, { topic })
  }

  /** Work that the designer cancelled is no error. */
  readonly reportError = (error: unknown): void => {
    if (!(error instanceof Error && error.name === 'AbortError')) this.notify(messageOf(error), 'error')
  }

  /** For when what was said is no longer so. */
  withdraw(topic: string): void {
    const notice = this.store.getState().notices.find((each) => each.topic === topic)
    if (notice) this.dismiss(notice)
  }

  dismiss(notice: Notice): void {
    this.store.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }))
  }
}

/** Those that hold whichever level is open. A level has its own, which go when it closes. */
export const windowNotices = new Notices()
export const { notify, notifyAll, reportError } = windowNotices
