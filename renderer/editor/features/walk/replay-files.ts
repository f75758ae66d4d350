import { InputError } from '../../../../core/level/input-error.ts'
import { bakeLevel } from '../../../../core/play/bake.ts'
import { hashOf } from '../../../../core/play/hash.ts'
import type { Input } from '../../../../core/play/input.ts'
import { parseReplay } from '../../../../core/play/parse-replay.ts'
import { inputsOf, lengthOf, withPlayer, type Replay } from '../../../../core/play/replay.ts'
import { SIMULATION_VERSION, ticksIn } from '../../../../core/play/ticks.ts'
import { SimulationLink } from '../../../player/simulation-link.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { readPickedFile, writePickedFile } from '../../backend/picked-files.ts'
import type { Editor } from '../../document/editor.ts'
import { Recording } from '../../viewport/walk/recording.ts'
import { walk } from '../../viewport/walk/walk-state.ts'
import { beginTurn, stopWalk } from '../../viewport/walk/walking.ts'
import { pickFiles, pickSavePath } from '../../workbench/files/pick.tsx'
import { showPanel } from '../../workbench/layout.ts'

const FILTER = { name: 'Replays', extensions: ['replay.json', 'json'] }
/** Ticks in one request. */
const BATCH = 240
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
  if (replay.simulation !== SIMULATION_VERSION)
    editor.notify(`${file} was made by another version of Foothold, and may go otherwise here.`, 'warning')
  await traceReplay(editor, replay)
}

/** Runs a replay at once, and leaves it in the timeline as if it had been walked. */
async function traceReplay(editor: Editor, replay: Replay): Promise<void> {
  const signal = beginTurn(editor)
  const link = new SimulationLink()
  signal.addEventListener('abort', () => link.close())
  try {
    const baked = withPlayer(await bakeLevel(editor.document, editor.solids.loadCollider), replay.player)
    const recording = new Recording(baked.logic)
    let report = await link.ask({ type: 'load', baked, start: replay.start, inspecting: true })
    recording.add(report.frames[0])
    for (const inputs of batchesOf(replay)) {
      report = await link.ask({ type: 'step', inputs })
      for (const frame of report.frames) recording.add(frame)
    }
    recording.result = { replay, hash: hashOf(report.snapshot) }
    walk.of(editor).setState({ recording })
    showPanel(editor, 'timeline')
  } finally {
    if (!signal.aborted) stopWalk(editor)
  }
}

function* batchesOf(replay: Replay): Generator<Readonly<Input>[]> {
  let batch: Readonly<Input>[] = []
  for (const input of inputsOf(replay)) {
    if (batch.push(input) < BATCH) continue
    yield batch
    batch = []
  }
  if (batch.length > 0) yield batch
}
