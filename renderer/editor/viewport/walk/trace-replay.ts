import type { BakedLevel } from '../../../../core/play/baked.ts'
import { hashOf } from '../../../../core/play/hash.ts'
import type { Input } from '../../../../core/play/input.ts'
import { inputsOf, withPlayer, type Replay } from '../../../../core/play/replay.ts'
import { SimulationLink } from '../../../player/simulation-link.ts'
import { Recording } from './recording.ts'

/** Ticks in one request. */
const BATCH = 240

export async function traceReplay(
  level: BakedLevel,
  replay: Replay,
  signal: AbortSignal,
): Promise<Recording> {
  signal.throwIfAborted()
  const link = new SimulationLink()
  signal.addEventListener('abort', () => link.close())
  const baked = withPlayer(level, replay.player)
  const recording = new Recording(baked.logic)
  let report = await link.ask({ type: 'load', baked, start: replay.start, inspecting: true })
  recording.add(report.frames[0])
  for (const inputs of batchesOf(replay)) {
    report = await link.ask({ type: 'step', inputs })
    for (const frame of report.frames) recording.add(frame)
  }
  recording.result = { replay, hash: hashOf(report.snapshot) }
  return recording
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
