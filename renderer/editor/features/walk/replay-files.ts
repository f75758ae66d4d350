import { InputError } from '../../../../core/level/input-error.ts'
import { parseReplay } from '../../../../core/play/parse-replay.ts'
import { lengthOf } from '../../../../core/play/replay.ts'
import { ticksIn } from '../../../../core/play/ticks.ts'
import { playsTheSame } from '../../../../core/play/version.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { readPickedFile, writePickedFile } from '../../backend/picked-files.ts'
import type { Editor } from '../../document/editor.ts'
import { walk } from '../../viewport/walk/walk-state.ts'
import { traceWalk } from '../../viewport/walk/walking.ts'
import { pickFiles, pickSavePath } from '../../workbench/files/pick.tsx'
import { showPanel } from '../../workbench/layout.ts'

const FILTER = { name: 'Replays', extensions: ['replay.json', 'json'] }

/** The timeline keeps every tick's contacts in memory. */
const LONGEST_TRACED = ticksIn(3600)

export async function saveReplay(editor: Editor): Promise<void> {
  const replay = walk.of(editor).getState().recording?.result?.replay
  if (!replay) return
  const name = `${editor.project.name}.replay.json`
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
  const recording = await traceWalk(editor, replay)
  if (!playsTheSame(replay.simulation, recording.logic))
    editor.notify(`${file} was made by another version of Foothold, and may go otherwise here.`, 'warning')
  walk.of(editor).setState({ recording })
  showPanel(editor, 'timeline')
}
