import pLimit from 'p-limit'
import { reportError } from '../../../ui/notices.ts'
import { openEditor } from '../open-level.ts'

const limit = pLimit(1)

/** Opening, saving and reloading take turns, so that none acts on a level that another has just replaced. */
export function inTurn(flow: () => unknown): void {
  limit(flow).catch((error) => (openEditor()?.reportError ?? reportError)(error))
}
