import type { BakedLevel } from '../../../../core/play/baked.ts'
import type { CampaignSnapshot } from '../../../../core/play/campaign/campaign.ts'
import { hashOf } from '../../../../core/play/hash.ts'
import { inputsOf, withPlayer, type Replay } from '../../../../core/play/replay.ts'
import { SimulationLink } from '../../../player/simulation-link.ts'
import type { Origin } from './origin.ts'
import { Recording } from './recording.ts'

/** Ticks in one request. */
const BATCH = 240

/** One stay in a level, which is known by its place in the game. */
export interface Stay {
  level: number
  recording: Recording
}

export async function traceReplay(
  bake: (level: number) => Promise<BakedLevel>,
  replay: Replay,
  origin: Origin | undefined,
  signal: AbortSignal,
): Promise<Stay[]> {
  signal.throwIfAborted()
  const link = new SimulationLink()
  signal.addEventListener('abort', () => link.close())
  const inputs = [...inputsOf(replay)]
  const stays: Stay[] = []
  const bakes = new Map<number, BakedLevel>()
  let saved: CampaignSnapshot | undefined
  do {
    const level = saved?.level ?? origin?.level ?? 0
    const baked = bakes.get(level) ?? withPlayer(await bake(level), replay.player)
    bakes.set(level, baked)
    const recording = new Recording(baked.logic, origin)
    const { start } = replay
    let report = await link.ask({ type: 'load', baked, start, campaign: origin, saved, inspecting: true })
    recording.add(report.frames[0])
    while (report.awaited === undefined && recording.lastTick < inputs.length) {
      const { lastTick } = recording
      report = await link.ask({ type: 'step', inputs: inputs.slice(lastTick, lastTick + BATCH) })
      for (const frame of report.frames) recording.add(frame)
    }
    recording.result = { replay, hash: hashOf(report.snapshot) }
    stays.push({ level, recording })
    saved = report.awaited === undefined ? undefined : report.progress
    if (saved) recording.markLeaving()
  } while (saved)
  return stays
}
