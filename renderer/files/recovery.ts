import type { UnsavedWork } from '../../main/project/journal.ts'
import { call } from '../backend/client.ts'
import { ask } from '../ui/ask.tsx'
import { switchTo } from './opening.ts'
import { describeTime } from './times.ts'

export function restoreWork({ id }: UnsavedWork): Promise<void> {
  return switchTo(() => call('unsaved.restore', { id }), { unsaved: true })
}

/** Gives whether the work was restored. Left undecided, it stays on the welcome page and under Open recent. */
export async function offerBack(work: UnsavedWork): Promise<boolean> {
  const where = work.path ?? 'a level that was never saved'
  const message = `Foothold closed with unsaved changes to ${where}. The last was made ${describeTime(work.time)}.`
  const answer = await ask(`Restore your work on ${work.name}?`, message, ['Discard', 'Not now', 'Restore'])
  if (answer === 'Discard') await call('unsaved.discard', { id: work.id })
  if (answer === 'Restore') await restoreWork(work)
  return answer === 'Restore'
}
