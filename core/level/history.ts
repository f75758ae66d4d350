import { applyPatch, diff, invertPatch, isEmptyPatch, type LevelDocument, type Patch } from './patch.ts'

/** A document and what is selected in it. */
export interface Moment {
  document: LevelDocument
  selection: readonly string[]
}

export interface Step {
  label: string
  patch: Patch
  selectionBefore: readonly string[]
  selectionAfter: readonly string[]
  /** Steps in a row with the same key become one, as the letters of a word do. */
  mergeKey?: string
}

export interface History {
  /** Every step, undone ones included. */
  steps: readonly Step[]
  /** How many of them are in effect. */
  done: number
}

export const NO_HISTORY: History = { steps: [], done: 0 }

export function lastStep({ steps, done }: History): Step | undefined {
  return steps[done - 1]
}

/** A change that changes nothing is not a step, and does not cost the steps that could be redone. */
export function record(
  history: History,
  before: Moment,
  after: Moment,
  label: string,
  mergeKey?: string,
): History {
  const patch = diff(before.document, after.document)
  if (isEmptyPatch(patch)) return history
  const isLatest = history.done === history.steps.length
  if (mergeKey !== undefined && lastStep(history)?.mergeKey === mergeKey && isLatest)
    return amend(history, before, after, label)
  const step = { label, patch, selectionBefore: before.selection, selectionAfter: after.selection, mergeKey }
  return { steps: [...history.steps.slice(0, history.done), step], done: history.done + 1 }
}

/** Makes a change part of the last step, which there must be. */
export function amend({ steps, done }: History, before: Moment, after: Moment, label?: string): History {
  const last = steps[done - 1]
  const patch = diff(applyPatch(before.document, invertPatch(last.patch)), after.document)
  const step = { ...last, label: label ?? last.label, patch, selectionAfter: after.selection }
  return { steps: [...steps.slice(0, done - 1), step], done }
}

/** Undoes or redoes until `done` steps are in effect. */
export function travel(history: History, now: Moment, done: number): Moment & { history: History } {
  const target = Math.max(0, Math.min(history.steps.length, done))
  let { document, selection } = now
  for (const step of history.steps.slice(target, history.done).reverse()) {
    document = applyPatch(document, invertPatch(step.patch))
    selection = step.selectionBefore
  }
  for (const step of history.steps.slice(history.done, target)) {
    document = applyPatch(document, step.patch)
    selection = step.selectionAfter
  }
  return { document, selection, history: { steps: history.steps, done: target } }
}
