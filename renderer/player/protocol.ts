import type { BakedLevel, CompiledScript, Stance } from '../../core/play/baked.ts'
import type { CampaignSnapshot, CampaignStart } from '../../core/play/campaign/campaign.ts'
import type { Input } from '../../core/play/input.ts'
import type { Inspection } from '../../core/play/inspection.ts'
import type { Snapshot } from '../../core/play/simulation.ts'
import type { Arrangement } from '../../core/play/arrangement.ts'
import type { Status } from '../../core/play/status.ts'
import type { Observed } from '../../core/playtest/observe.ts'

// What the page asks of the simulation's worker, and the report that answers each request.

/** For a game of many levels: their paths, and where a restart begins. */
export interface CampaignPlan extends Omit<CampaignStart, 'stance'> {
  paths: readonly string[]
}

export type Request =
  | {
      type: 'load'
      /** The level of `saved`, or else the one that the game starts in. */
      baked: BakedLevel
      start?: Stance
      campaign?: CampaignPlan
      saved?: CampaignSnapshot
      inspecting?: boolean
    }
  | { type: 'step'; inputs: Readonly<Input>[] }
  | { type: 'restart' }
  | { type: 'swap-level'; baked: BakedLevel }
  | { type: 'swap-scripts'; scripts: CompiledScript[] }

/** The game after one tick. */
export interface Frame extends Observed {
  tick: number
  crouching: boolean
  arrangement: Arrangement
  inspection?: Inspection
}

export interface Report {
  /** One for each input or, for any other request, one of the game as it then stands. */
  frames: Frame[]
  status: Status
  /** Of the level alone. */
  snapshot: Snapshot
  /** The whole game, whenever it has begun, or a level has been left or entered. */
  progress?: CampaignSnapshot
  /** The player has set off for this other level. Any inputs after that were not played. */
  awaited?: number
}
