import pLimit from 'p-limit'
import { messageOf } from '../../../../core/level/input-error.ts'
import { diff, type LevelDocument } from '../../../../core/level/patch.ts'
import { call } from '../../backend/client.ts'
import { isDirty, type Editor } from '../../document/editor.ts'
import { perLevel } from '../../document/per-level.ts'
import { settledDocument } from '../../workbench/files/saving.ts'

/** With the time that writing takes, this keeps what a crash can lose under two seconds. */
const DELAY_MS = 400
const RETRY_MS = 5000

const TOPIC = 'journal'

/** Keeps the back end told of a level's unsaved work, so that it can be offered back after a crash. */
class Journal {
  readonly #editor: Editor
  readonly #inTurn = pLimit(1)
  /** What the back end has, so that only the difference has to be sent. */
  #recorded: { projectId: string; document: LevelDocument } | undefined
  #timer: ReturnType<typeof setTimeout> | undefined
  #isFailing = false

  constructor(editor: Editor) {
    this.#editor = editor
  }

  keep(): void {
    this.#editor.subscribe((now, before) => {
      const isSame = settledDocument(now) === settledDocument(before) && now.savedStep === before.savedStep
      if (isSame && now.project === before.project) return
      // At once, or closing just after undoing it all would leave work to be offered back.
      if (isDirty(before) && !isDirty(now)) void this.flush()
      else this.#schedule(DELAY_MS)
    })
    if (isDirty(this.#editor.state)) this.#schedule(DELAY_MS)
  }

  async flush(): Promise<void> {
    const { notices } = this.#editor
    clearTimeout(this.#timer)
    this.#timer = undefined
    try {
      await this.#inTurn(() => this.#record())
      this.#isFailing = false
      notices.withdraw(TOPIC)
    } catch (error) {
      const message = `Unsaved work is not being protected against a crash. ${messageOf(error)}`
      if (!this.#isFailing) notices.notify(message, 'error', { topic: TOPIC })
      this.#isFailing = true
      this.#schedule(RETRY_MS)
    }
  }

  #schedule(delay: number): void {
    this.#timer ??= setTimeout(() => void this.flush(), delay)
  }

  async #record(): Promise<void> {
    const { state, closed } = this.#editor
    if (closed.aborted) return
    const projectId = state.project.id
    const document = settledDocument(state)
    const base = this.#recorded?.projectId === projectId ? this.#recorded.document : undefined
    this.#recorded = undefined
    if (!isDirty(state)) return call('level.journal', { projectId })
    await call('level.journal', base ? { projectId, patch: diff(base, document) } : { projectId, document })
    this.#recorded = { projectId, document }
  }
}

export const journalOf = perLevel((editor) => new Journal(editor))
