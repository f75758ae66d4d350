import type { GameFile } from '../../../../core/level/game/schema.ts'
import { lastStep, type Step } from '../../../../core/level/history.ts'
import { notify } from '../../../ui/notices.ts'
import type { Editor } from '../editor.ts'

// Each level has a history, and so has their game. Undo takes back whichever was edited last, the level in sight
// or the game, and leaves the other levels' own edits alone.

const TOPIC = 'game history'

export interface GameStep {
  label: string
  before: GameFile
  after: GameFile
  /** The steps in levels that are part of it. */
  touched: Map<Editor, Step>
  /** How many steps each level had in effect just after it, which places it among them. */
  doneAt: Map<Editor, number>
}

export function doneIn(editors: Iterable<Editor>): GameStep['doneAt'] {
  return new Map([...editors].map((editor) => [editor, editor.state.history.done]))
}

function gameStepToUndo(editor: Editor): GameStep | undefined {
  const { game, state } = editor
  const step = game?.state.steps[game.state.done - 1]
  return step && !state.gestureStart && state.history.done <= (step.doneAt.get(editor) ?? 0)
    ? step
    : undefined
}

function gameStepToRedo(editor: Editor): GameStep | undefined {
  const { game, state } = editor
  const step = game?.state.steps.at(game.state.done)
  if (!step) return undefined
  const isWhole = [...step.touched].every(
    ([
      {
        state: { history },
      },
      part,
    ]) => history.steps[history.done] === part,
  )
  const doneBefore = (step.doneAt.get(editor) ?? 0) - Number(step.touched.has(editor))
  return isWhole && state.history.done >= Math.min(doneBefore, state.history.steps.length) ? step : undefined
}

export function canUndo(editor: Editor): boolean {
  const { history, gestureStart } = editor.state
  return history.done > 0 || gestureStart !== undefined || gameStepToUndo(editor) !== undefined
}

export function canRedo(editor: Editor): boolean {
  const { history } = editor.state
  return history.done < history.steps.length || gameStepToRedo(editor) !== undefined
}

export function undo(editor: Editor): void {
  const [{ game }, step] = [editor, gameStepToUndo(editor)]
  if (!game || !step) return editor.undo()
  const parts = [...step.touched].filter(
    ([
      {
        state: { history },
      },
      part,
    ]) => history.steps.slice(0, history.done).includes(part),
  )
  const editedSince = parts.find(([level, part]) => lastStep(level.state.history) !== part)?.[0]
  if (editedSince) {
    const name = game.nameOf(game.pathOf(editedSince) ?? editedSince.project.name)
    const message = `“${step.label}” also changed ${name}, which has been edited since. Undo those edits first.`
    return notify(message, 'warning', { topic: TOPIC })
  }
  for (const [level] of parts) level.undo()
  game.store.setState({ file: step.before, done: game.state.done - 1 })
  // It may well be out of sight.
  notify(`Undone in the game: ${step.label}`, 'info', { topic: TOPIC })
}

export function redo(editor: Editor): void {
  const [{ game }, step] = [editor, gameStepToRedo(editor)]
  if (!game || !step) return editor.redo()
  for (const level of step.touched.keys()) level.redo()
  const { steps, done, editors } = game.state
  const again = { ...step, doneAt: doneIn(editors.values()) }
  game.store.setState({ file: step.after, steps: steps.with(done, again), done: done + 1 })
  notify(`Redone in the game: ${step.label}`, 'info', { topic: TOPIC })
}
