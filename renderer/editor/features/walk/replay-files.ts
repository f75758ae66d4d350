import { InputError } from '../../../../core/level/input-error.ts'
import { parseReplay } from '../../../../core/play/parse-replay.ts'
import { lengthOf } from '../../../../core/play/replay.ts'
import { ticksIn } from '../../../../core/play/ticks.ts'
import { playsTheSame } from '../../../../core/play/version.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { readPickedFile, writePickedFile } from '../../backend/picked-files.ts'
import type { Editor } from '../../document/editor.ts'
import { isFromTheStart } from '../../viewport/walk/origin.ts'
import { walk } from '../../viewport/walk/walk-state.ts'
import { traceWalk } from '../../viewport/walk/walking.ts'
import { pickFiles, pickSavePath } from '../../workbench/files/pick.tsx'
import { showPanel } from '../../workbench/layout.ts'

const FILTER = { name: 'Replays', extensions: ['replay.json', 'json'] }

/** The timeline keeps every tick's contacts in memory. */
const LONGEST_TRACED = ticksIn(3600)

export async function saveReplay(editor: Editor): Promise<void> {
  const { recording } = walk.of(editor).getState()
  const replay = recording?.result?.replay
  if (!replay) return
  if (!isFromTheStart(recording.origin))
    return editor.notify(
      'A replay runs from the start of the game, and this walk began later. Use Play > Walk the game.',
      'warning',
    )
  const name = `${(editor.game ?? editor).project.name}.replay.json`
  const path = await pickSavePath({ title: 'Save replay', name, filters: [FILTER] })
  if (path === undefined) return
  await writePickedFile(path, `${JSON.stringify(replay)}\n`)
  editor.notify(`Saved ${fileNameOf(path)}`)
}

export async function openReplay(editor: Editor): Promise<void> {
  const path = (await pickFiles({ title: 'Open replay', filters: [FILTER] })).at(0)
  if (path === undefined) return
  const file = fileNameOf(path)
  const replay = parseReplay(await readPickedFile(path), file)
  if (lengthOf(replay) > LONGEST_TRACED)
    throw new InputError(file, 'the timeline holds at most an hour. Run this replay with `foothold replay`.')
  const { editor: shown, recording } = await traceWalk(editor, replay)
  if (!playsTheSame(replay.simulation, recording.logic))
    shown.notify(`${file} was made by another version of Foothold, and may go otherwise here.`, 'warning')
  showPanel(shown, 'timeline')
}
