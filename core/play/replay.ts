import { toTriple, type Triple } from '../geometry/vec3.ts'
import type { Player } from '../level/schema/level.ts'
import type { BakedLevel, Logic, ScriptFault, Stance } from './baked.ts'
import { createLoadedCampaign, type Campaign } from './campaign/campaign.ts'
import type { PlayEvent } from './events.ts'
import { isOverride, type Command, type Input } from './input.ts'
import { createSimulation, type Simulation } from './simulation.ts'
import { playsTheSame, simulationOf } from './version.ts'

export const REPLAY_FORMAT = 'foothold-replay'
export const REPLAY_VERSION = 1
const MOST_ERRORS = 100

/** A run's buttons are the sum of those that are held. */
export const BUTTONS = { jump: 1, crouch: 2, sprint: 4 }

/** One input, held for some ticks. A command is given in the first of them. */
export type Run = [
  ticks: number,
  forward: number,
  right: number,
  yaw: number,
  pitch: number,
  buttons: number,
  command?: Command,
]

export interface Replay {
  format: typeof REPLAY_FORMAT
  version: typeof REPLAY_VERSION
  /** The oldest version of the simulation that can play its level. */
  simulation: number
  /** Absent if it starts at the spawn. */
  start?: Stance
  /** Figures that replace those of the level's player. Only a check of margins makes such a replay. */
  player?: PlayerChange
  inputs: Run[]
}

export type PlayerChange = Partial<
  Pick<Player, 'jumpHeight' | 'stepHeight' | 'speed' | 'sprintSpeed' | 'reach'>
>

export function withPlayer(baked: BakedLevel, change: PlayerChange | undefined): BakedLevel {
  const { logic } = baked
  return change ? { ...baked, logic: { ...logic, player: { ...logic.player, ...change } } } : baked
}

export function isAssisted({ start, player, inputs }: Replay): boolean {
  return start !== undefined || player !== undefined || inputs.some((run) => isOverride(run[6]))
}

export type Outcome = 'won' | 'fell' | 'stuck' | 'ended'

export interface ReplayResult {
  /** The first of `won`, `fell` and `stuck` to happen, or else `ended`. */
  outcome: Outcome
  /** When that was, and where the feet were. */
  tick: number
  position: Triple
  /** In a game, the path of the level where that was. */
  level?: string
  /** Of the state after the last input. */
  hash: string
  /** It starts away from the spawn, or has a designer's overrides or another player, so it proves nothing about the level. */
  assisted: boolean
  /** It was made on another version of the simulation, and may have gone otherwise there. */
  outdated: boolean
  /** Each told once. */
  errors: ScriptFault[]
}

export class Recorder {
  private readonly start: Stance | undefined
  private readonly runs: Run[] = []

  constructor(start?: Stance) {
    this.start = start
  }

  add({ forward, right, yaw, pitch, jump, crouch, sprint, command }: Readonly<Input>, ticks = 1): void {
    if (ticks < 1) return
    const buttons = (jump ? BUTTONS.jump : 0) + (crouch ? BUTTONS.crouch : 0) + (sprint ? BUTTONS.sprint : 0)
    const run: Run = [ticks, forward, right, yaw, pitch, buttons]
    const last = this.runs.at(-1)
    if (command) run.push(command)
    if (!command && last && run.every((value, at) => at === 0 || value === last[at])) last[0] += ticks
    else this.runs.push(run)
  }

  /** Of all so far. Recording may go on. Pass it through `madeOn` before it is shown or stored. */
  replay(): Replay {
    return {
      format: REPLAY_FORMAT,
      version: REPLAY_VERSION,
      simulation: 1,
      ...(this.start && { start: this.start }),
      inputs: this.runs.map((run) => [...run]),
    }
  }
}

/** Marks it with the version of the simulation that its level needs. */
export function madeOn(logic: Logic, replay: Replay): Replay {
  return { ...replay, simulation: simulationOf(logic) }
}

/** Its first ticks. */
export function cutAt(replay: Replay, ticks: number): Replay {
  let left = ticks
  const inputs = replay.inputs.flatMap(([held, ...input]): Run[] => {
    const kept = Math.min(held, left)
    left -= kept
    return kept > 0 ? [[kept, ...input]] : []
  })
  return { ...replay, inputs }
}

export function lengthOf({ inputs }: Replay): number {
  return inputs.reduce((sum, [ticks]) => sum + ticks, 0)
}

/** One for each tick. */
export function* inputsOf({ inputs }: Replay): Generator<Readonly<Input>, void> {
  for (const [ticks, forward, right, yaw, pitch, buttons, command] of inputs) {
    const input: Input = { forward, right, yaw, jump: (buttons & BUTTONS.jump) !== 0, pitch }
    if (buttons & BUTTONS.crouch) input.crouch = true
    if (buttons & BUTTONS.sprint) input.sprint = true
    yield command ? { ...input, command } : input
    for (let tick = 1; tick < ticks; tick++) yield input
  }
}

export async function runReplay(baked: BakedLevel, replay: Replay): Promise<ReplayResult> {
  return playReplay(await createSimulation(withPlayer(baked, replay.player)), replay)
}

/** Restarts the simulation and leaves it as the replay ends. For many replays of one level, this saves building it again. */
export function playReplay(simulation: Simulation, replay: Replay): ReplayResult {
  simulation.restart(replay.start)
  return playFromStart(simulation, replay, () => ({ simulation }))
}

/** `baked` has each of the game's levels, in the order of its `paths`. */
export async function runGameReplay(
  paths: readonly string[],
  baked: readonly BakedLevel[],
  replay: Replay,
): Promise<ReplayResult> {
  const levels = baked.map((level) => withPlayer(level, replay.player))
  return playGameReplay(await createLoadedCampaign(paths, levels), replay)
}

/** Restarts a campaign that has all its levels loaded, and leaves it as the replay ends. */
export function playGameReplay(campaign: Campaign, replay: Replay): ReplayResult {
  campaign.restart({ stance: replay.start })
  return playFromStart(campaign, replay, () => ({
    simulation: campaign.simulation,
    level: campaign.paths[campaign.level],
  }))
}

function playFromStart(
  game: Simulation | Campaign,
  replay: Replay,
  where: () => { simulation: Simulation; level?: string },
): ReplayResult {
  const errors = new Map<string, ScriptFault>()
  let first: Pick<ReplayResult, 'outcome' | 'tick' | 'position' | 'level'> | undefined
  function here(outcome: Outcome, from?: Triple): NonNullable<typeof first> {
    const { simulation, level } = where()
    const position = from ?? toTriple(simulation.walker.position)
    return { outcome, tick: game.tick, position, ...(level && { level }) }
  }
  function note(event: PlayEvent): void {
    if (event.type === 'won') first ??= here('won')
    if (event.type === 'moved' && (event.cause === 'fell' || event.cause === 'stuck'))
      first ??= here(event.cause, event.from)
    if (event.type === 'error' && errors.size < MOST_ERRORS) {
      const { message, file, line, column } = event
      errors.set(`${file} ${line} ${message}`, { message, file, line, column })
    }
  }

  game.takeEvents().forEach(note)
  for (const input of inputsOf(replay)) game.step(input).forEach(note)
  return {
    ...(first ?? here('ended')),
    hash: game.hash(),
    assisted: isAssisted(replay),
    outdated: !playsTheSame(replay.simulation, where().simulation.logic),
    errors: [...errors.values()],
  }
}
