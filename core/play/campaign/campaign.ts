import type { Destination } from '../../level/game/destinations.ts'
import type { BakedLevel, Stance } from '../baked.ts'
import type { PlayEvent } from '../events.ts'
import { hashOf } from '../hash.ts'
import type { Input } from '../input.ts'
import { createSimulation, type Simulation, type Snapshot } from '../simulation.ts'
import { loadState, storeState, type StoredState } from '../stored-state.ts'
import {
  carriedOut,
  destinationFrom,
  leaveLevel,
  NOTHING_CARRIED,
  stateOnEntering,
  type Carried,
} from './travel.ts'

/** A level is known by its place in `paths`. */
export interface CampaignLevels {
  /** As the game file has them. */
  paths: readonly string[]
  /** Called when a level is first needed, and again only if that failed. */
  load(level: number): Promise<Simulation>
}

export interface CampaignStart {
  level?: number
  carried?: Carried
  /** In place of the spawn. */
  stance?: Stance
}

/** The whole state of a game of many levels. It survives JSON. */
export interface CampaignSnapshot {
  level: number
  current: Snapshot
  /** What the player came into this level with. */
  brought: Carried
  /** By level, each other one that has been visited, as it was left. */
  left: (StoredState | null)[]
}

/** Loads only the level that it starts in. */
export async function createCampaign(levels: CampaignLevels, start: CampaignStart = {}): Promise<Campaign> {
  return new Campaign(levels, await levels.load(start.level ?? 0), start)
}

/** With every level loaded, so that it never waits. */
export async function createLoadedCampaign(
  paths: readonly string[],
  baked: readonly BakedLevel[],
  start?: CampaignStart,
): Promise<Campaign> {
  const campaign = await createCampaign({ paths, load: (level) => createSimulation(baked[level]) }, start)
  for (const level of paths.keys()) await campaign.load(level)
  await campaign.arrive()
  return campaign
}

/**
 * A game of many levels in progress. It is stepped like one simulation, and the tick that enters a goal ends in the
 * next level. A level that was baked alone is a campaign of one, and plays just as its simulation does.
 */
export class Campaign {
  readonly paths: readonly string[]
  level: number
  /** Of the level that the player is in. */
  simulation: Simulation
  private readonly levels: CampaignLevels
  private readonly loaded = new Map<number, Simulation>()
  private readonly loading = new Map<number, Promise<Simulation>>()
  private brought = NOTHING_CARRIED
  private left: (StoredState | null)[] = []
  private events: PlayEvent[] = []

  /** `first` is of the level that it starts in. */
  constructor(levels: CampaignLevels, first: Simulation, start: CampaignStart = {}) {
    this.levels = levels
    this.paths = levels.paths
    this.level = start.level ?? 0
    this.simulation = first
    this.loaded.set(this.level, first)
    this.restart(start)
  }

  /** Since the start of the game. */
  get tick(): number {
    return this.simulation.tick
  }

  /** The whole game, and not just a level. */
  get won(): boolean {
    return this.destination?.type === 'win'
  }

  /** The level that the player has set off for, while it is not loaded. No tick passes until `arrive` is done. */
  get awaited(): number | undefined {
    const { destination } = this
    return destination?.type === 'level' && !this.loaded.has(destination.level)
      ? destination.level
      : undefined
  }

  private get destination(): Destination | undefined {
    const { logic, state } = this.simulation
    if (!state.won) return undefined
    return logic.inGame ? destinationFrom(this.paths, this.level, logic, state) : { type: 'win' }
  }

  /** Its level must be loaded. The events come with the first tick, or from `takeEvents`. */
  restart({ level = 0, carried = NOTHING_CARRIED, stance }: CampaignStart = {}): void {
    this.switchTo(level)
    this.brought = carried
    this.left = this.paths.map(() => null)
    this.simulation.restart(stance, stateOnEntering(this.simulation.logic, undefined, carried))
    this.events = this.simulation.takeEvents()
    this.travel()
  }

  /** Plays one tick, and gives what happened in it. While a level is `awaited`, the input is not played. */
  step(input: Readonly<Input>): PlayEvent[] {
    if (this.awaited === undefined) this.events.push(...this.simulation.step(input))
    this.travel()
    return this.takeEvents()
  }

  takeEvents(): PlayEvent[] {
    const events = [...this.events.splice(0), ...this.simulation.takeEvents()]
    return events.length === 0 || this.won ? events : events.filter(({ type }) => type !== 'won')
  }

  /** Has a level ready ahead of time. When it is loaded changes nothing about how the game goes. */
  async load(level: number): Promise<Simulation> {
    const ready = this.loaded.get(level)
    if (ready) return ready
    const loading = this.loading.get(level) ?? this.levels.load(level)
    this.loading.set(level, loading)
    const simulation = await loading.finally(() => this.loading.delete(level))
    this.loaded.set(level, simulation)
    return simulation
  }

  /** Loads the level that is `awaited`, if any, and goes in. If that fails, it can be called again. */
  async arrive(): Promise<void> {
    this.travel()
    for (let level = this.awaited; level !== undefined; level = this.awaited) {
      await this.load(level)
      this.travel()
    }
  }

  snapshot(): CampaignSnapshot {
    const { level, brought } = this
    return { level, current: this.simulation.snapshot(), brought, left: this.left.slice() }
  }

  /** Its level must be loaded. */
  restore({ level, current, brought, left }: CampaignSnapshot): void {
    this.switchTo(level)
    this.simulation.restore(current)
    this.brought = brought
    this.left = left.slice()
    this.events = []
    this.travel()
  }

  hash(): string {
    return this.simulation.logic.inGame ? hashOf(this.snapshot()) : this.simulation.hash()
  }

  private switchTo(level: number): void {
    const simulation = this.loaded.get(level)
    if (!simulation) throw new Error(`${this.paths[level]} is not loaded.`)
    this.level = level
    this.simulation = simulation
  }

  private travel(): void {
    // A level may be won as it starts, and so lead straight on.
    while (this.awaited === undefined) {
      const to = this.destination
      if (!to || to.type === 'win') return
      if (to.type === 'nowhere')
        return this.stay(`"${this.simulation.state.exit}" leads to no level of this game.`)
      this.pass(to.level, to.at)
    }
  }

  private stay(message: string): void {
    const { state } = this.simulation.puzzle
    state.won = false
    delete state.exit
    this.events.push({ type: 'error', message })
  }

  private pass(level: number, at: string | undefined): void {
    const { puzzle, zones, logic, tick } = this.simulation
    leaveLevel(puzzle, zones)
    this.events = [...this.events, ...this.simulation.takeEvents()].filter(({ type }) => type !== 'won')
    this.brought = carriedOut(logic, puzzle.state, this.brought)
    this.left[this.level] = storeState(puzzle.state)

    this.switchTo(level)
    const next = this.simulation
    const stored = this.left[level]
    this.left[level] = null
    const state = stateOnEntering(
      next.logic,
      stored ? loadState(next.logic, stored) : undefined,
      this.brought,
      at,
    )
    const to = next.enter(state, { tick, isFirst: !stored })
    this.events.push(
      { type: 'level', level: this.paths[level], name: next.logic.name, to },
      ...next.takeEvents(),
    )
  }
}
