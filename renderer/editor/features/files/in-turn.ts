import { reportError } from '../../../ui/notices.ts'

let last: Promise<unknown> = Promise.resolve()

/** Opening, saving and reloading take turns, so that none acts on a level that another has just replaced. */
export function inTurn(flow: () => unknown): void {
  last = last.then(flow).catch(reportError)
}
