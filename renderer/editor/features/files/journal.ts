import { messageOf } from '../../../../core/level/input-error.ts'
import { diff, type LevelDocument } from '../../../../core/level/patch.ts'
import { call } from '../../backend/client.ts'
import { isDirty, useEditor } from '../../document/editor.ts'
import { notify } from '../../../ui/notices.ts'
import { settledDocument } from './saving.ts'

/** With the time that writing takes, this keeps what a crash can lose under two seconds. */
const DELAY_MS = 400
const RETRY_MS = 5000

/** What the back end has, so that only the difference has to be sent. */
let recorded: { projectId: string; document: LevelDocument } | undefined
let timer: number | undefined
let writing = Promise.resolve()
let isFailing = false

export function keepJournal(): void {
  useEditor.subscribe((now, before) => {
    const isSame = settledDocument(now) === settledDocument(before) && now.savedStep === before.savedStep
    if (isSame && now.project === before.project) return
    // At once, or closing just after undoing it all would leave work to be offered back.
    if (isDirty(before) && !isDirty(now)) void flushJournal()
    else schedule(DELAY_MS)
  })
}

function schedule(delay: number): void {
  timer ??= window.setTimeout(() => void flushJournal(), delay)
}

export function flushJournal(): Promise<void> {
  window.clearTimeout(timer)
  timer = undefined
  writing = writing.then(record).then(
    () => void (isFailing = false),
    (error) => {
      if (!isFailing)
        notify(`Unsaved work is not being protected against a crash. ${messageOf(error)}`, 'error')
      isFailing = true
      schedule(RETRY_MS)
    },
  )
  return writing
}

async function record(): Promise<void> {
  const state = useEditor.getState()
  if (!state.project) return
  const projectId = state.project.id
  const document = settledDocument(state)
  const base = recorded?.projectId === projectId ? recorded.document : undefined
  recorded = undefined
  const sendWhole = (): Promise<void> => call('level.journal', { projectId, document })
  try {
    if (!isDirty(state)) return await call('level.journal', { projectId })
    // A save empties the journal, and then there is nothing to add a difference to.
    await (base
      ? call('level.journal', { projectId, patch: diff(base, document) }).catch(sendWhole)
      : sendWhole())
    recorded = { projectId, document }
  } catch (error) {
    if (useEditor.getState().project?.id === projectId) throw error
  }
}
