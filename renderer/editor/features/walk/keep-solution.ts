import { cutAt, isAssisted, type Replay } from '../../../../core/play/replay.ts'
import { call } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import { walk } from '../../viewport/walk/walk-state.ts'
import { stopWalk } from '../../viewport/walk/walking.ts'

/** The walk under way or the last one, if it won or left the level from its spawn with no help and is not kept yet. */
export function winningWalk(editor: Editor): { replay: Replay; wonAt: number } | undefined {
  const { game, recording } = walk.of(editor).getState()
  const win = recording?.marks.find(({ kind }) => kind === 'won' || kind === 'left')
  if (recording?.firstTick !== 0 || !win || recording.reloaded || recording.isKept) return undefined
  const replay = game?.recording() ?? recording.result?.replay
  return replay && !isAssisted(replay) ? { replay, wonAt: win.tick } : undefined
}

/** Saves it in the project, and adds it to the level's `solutions`. */
export async function keepSolution(editor: Editor): Promise<void> {
  const [won, { recording }] = [winningWalk(editor), walk.of(editor).getState()]
  if (!won || !recording) return
  recording.isKept = true
  stopWalk(editor)
  const text = `${JSON.stringify(cutAt(won.replay, won.wonAt))}\n`
  const path = await call('project.keepSolution', { projectId: editor.project.id, text }).catch((error) => {
    recording.isKept = false
    throw error
  })
  editor.edit('Keep a solution', (level) => ({
    ...level,
    solutions: [...new Set([...(level.solutions ?? []), path])],
  }))
  editor.notify(`Kept as ${path}. Every check now runs it.`)
}
