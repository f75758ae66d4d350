import pLimit from 'p-limit'
import { messageOf } from '../../../../core/level/input-error.ts'
import { diff, type LevelDocument } from '../../../../core/level/patch.ts'
import { windowNotices, type Notices } from '../../../ui/notices.ts'
import { call } from '../../backend/client.ts'
import { isDirty, settledDocument, type Editor } from '../../document/editor.ts'
import type { OpenGame } from '../../document/game/open-game.ts'

/** With the time that writing takes, this keeps what a crash can lose under two seconds. */
const DELAY_MS = 400
const RETRY_MS = 5000

const TOPIC = 'journal'

/** Of everything that is open. */
const journals = new Set<Journal>()

/** Keeps the back end told of unsaved work, so that it can be offered back after a crash. */
class Journal {
  readonly #record: () => Promise<void>
  readonly #notices: Notices
  readonly #closed: AbortSignal
  readonly #inTurn = pLimit(1)
  #timer: ReturnType<typeof setTimeout> | undefined
  #isFailing = false

  constructor(record: () => Promise<void>, notices: Notices, closed: AbortSignal) {
    this.#record = record
    this.#notices = notices
    this.#closed = closed
    journals.add(this)
    closed.addEventListener('abort', () => journals.delete(this))
  }

  changed({ isDirty: isNow, wasDirty }: { isDirty: boolean; wasDirty: boolean }): void {
    // At once, or closing just after undoing it all would leave work to be offered back.
    if (wasDirty && !isNow) void this.flush()
    else if (isNow) this.#schedule(DELAY_MS)
  }

  async flush(): Promise<void> {
    clearTimeout(this.#timer)
    this.#timer = undefined
    try {
      await this.#inTurn(() => (this.#closed.aborted ? undefined : this.#record()))
      if (this.#isFailing) this.#notices.withdraw(TOPIC)
      this.#isFailing = false
    } catch (error) {
      const message = `Unsaved work is not being protected against a crash. ${messageOf(error)}`
      if (!this.#isFailing) this.#notices.notify(message, 'error', { topic: TOPIC })
      this.#isFailing = true
      this.#schedule(RETRY_MS)
    }
  }

  #schedule(delay: number): void {
    this.#timer ??= setTimeout(() => void this.flush(), delay)
  }
}

export function journalLevel(editor: Editor): void {
  /** What the back end has, so that only the difference has to be sent. */
  let recorded: { projectId: string; document: LevelDocument } | undefined
  async function record(): Promise<void> {
    const { state } = editor
    const projectId = state.project.id
    const document = settledDocument(state)
    const base = recorded?.projectId === projectId ? recorded.document : undefined
    recorded = undefined
    if (!isDirty(state)) return call('level.journal', { projectId })
    await call('level.journal', base ? { projectId, patch: diff(base, document) } : { projectId, document })
    recorded = { projectId, document }
  }
  const journal = new Journal(record, editor.game ? windowNotices : editor.notices, editor.closed)
  editor.subscribe((now, before) => {
    const isSame = settledDocument(now) === settledDocument(before) && now.savedStep === before.savedStep
    if (!isSame || now.project !== before.project)
      journal.changed({ isDirty: isDirty(now), wasDirty: isDirty(before) })
  })
  journal.changed({ isDirty: isDirty(editor.state), wasDirty: false })
}

/** The game's own file. Each of its levels is journalled as any other. */
export function journalGame(game: OpenGame): void {
  function record(): Promise<void> {
    const { file, saved } = game.state
    return call('game.journal', { gameId: game.project.id, game: file === saved ? undefined : file })
  }
  const journal = new Journal(record, windowNotices, game.closed)
  game.store.subscribe(({ file, saved }, before) => {
    if (file !== before.file || saved !== before.saved)
      journal.changed({ isDirty: file !== saved, wasDirty: before.file !== before.saved })
  })
}

export async function flushJournals(): Promise<void> {
  await Promise.all([...journals].map((journal) => journal.flush()))
}
