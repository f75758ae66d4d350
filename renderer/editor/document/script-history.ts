import type { History, Step } from '../../../core/level/history.ts'
import { isEmptyPatch } from '../../../core/level/patch.ts'
import type { Editor } from './editor.ts'

/**
 * The history with the nearest change to a script, back or forward, moved next in line. It may pass edits of
 * the level, since neither touches the other. Undefined if there is none, and `tied` if it edited the level too
 * and so must wait its turn. `passed` are the steps that change places, as they were.
 */
function scriptStepNext(
  history: History,
  way: -1 | 1,
): { history: History; passed: Step[] } | 'tied' | undefined {
  const { steps, done } = history
  const isWanted = ({ patch }: Step, at: number): boolean =>
    patch.scripts.length > 0 && (way < 0 ? at < done : at >= done)
  const from = way < 0 ? steps.findLastIndex(isWanted) : steps.findIndex(isWanted)
  const to = way < 0 ? done - 1 : done
  if (from < 0) return undefined
  if (from === to) return { history, passed: [] }
  if (!isEmptyPatch({ ...steps[from].patch, scripts: [] })) return 'tied'
  return {
    history: { steps: steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]), done },
    passed: steps.slice(Math.min(from, to), Math.max(from, to) + 1),
  }
}

/** Undoes or redoes a change to the code alone, and gives the paths of the scripts that it touched. */
export function travelInScripts(editor: Editor, way: -1 | 1): string[] {
  const next = scriptStepNext(editor.state.history, way)
  if (next === 'tied')
    editor.notify(
      `That change to the code came with one to the level. Use Edit > ${way < 0 ? 'Undo' : 'Redo'}.`,
    )
  if (typeof next !== 'object' || editor.state.gestureStart) return []
  const { history, passed } = next
  const { selection, savedStep } = editor.state
  // The document after all of them is as it was, but another step now ends them.
  const last = history.steps.findLast((step) => passed.includes(step))
  const isPassed = passed.some((step) => step === savedStep)
  editor.store.setState({
    history,
    savedStep: !isPassed ? savedStep : savedStep === passed.at(-1) ? last : 'never',
  })
  editor.travelTo(history.done + way)
  editor.select(selection)
  return history.steps[way < 0 ? history.done - 1 : history.done].patch.scripts.map(([path]) => path)
}
