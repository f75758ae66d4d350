import type { Replay } from '../../../../core/play/replay.ts'
import { startWalk } from './walking.ts'

/** Plays a replay in the viewport, from a tick if one is given. The designer can take over at any moment. */
export function watchReplay(replay: Replay, fromTick = 0): Promise<void> {
  return startWalk({ replay: { replay, skip: fromTick } })
}
