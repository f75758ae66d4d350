import type { UnsavedWork } from '../../../../main/project/journal.ts'
import { ask } from '../../../ui/ask.tsx'
import { windowNotices, type Notices } from '../../../ui/notices.ts'
import { call } from '../../backend/client.ts'
import type { OpenProject } from '../../document/editor.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { switchTo } from '../../workbench/files/opening.ts'
import { describeTime } from './times.ts'

function restoreWork({ id }: UnsavedWork): Promise<void> {
  return switchTo(() => call('unsaved.restore', { id }), { unsaved: true })
}

/** Mentions work that an earlier run left unsaved, when its level or game is opened. */
export async function mentionUnsavedWork(
  project: OpenProject,
  { notify }: Pick<Notices, 'notify'> = windowNotices,
): Promise<void> {
  if (project.path === undefined) return
  const work = (await call('unsaved.list')).find(({ path }) => path === project.path)
  if (!work) return
  const button = { label: 'Restore', run: () => inTurn(() => restoreWork(work)) }
  notify(`${work.name} has unsaved work from ${describeTime(work.time)}.`, 'warning', { button })
}

/** Gives whether the work was restored. Left undecided, it stays on the welcome page and under Open recent. */
export async function offerBack(work: UnsavedWork): Promise<boolean> {
  const where = work.path ?? 'a level or game that was never saved'
  const message = `Foothold closed with unsaved changes to ${where}. The last was made ${describeTime(work.time)}.`
  const answer = await ask(`Restore your work on ${work.name}?`, message, ['Discard', 'Not now', 'Restore'])
  if (answer === 'Discard') await call('unsaved.discard', { id: work.id })
  if (answer === 'Restore') await restoreWork(work)
  return answer === 'Restore'
}
