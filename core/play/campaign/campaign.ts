import type { BakedLevel, Logic, Stance } from '../baked.ts'
import { carryOver, resume, type NamedSnapshot } from '../carry-over.ts'
import type { PlayEvent } from '../events.ts'
import { hashOf } from '../hash.ts'
import type { Input } from '../input.ts'
import { fitState, nameState, type NamedState } from '../named-state.ts'
import { createSimulation, type Simulation, type Snapshot } from '../simulation.ts'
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

/** The player is on their way into a level: at the object `at`, at `stance`, or at its spawn. */
interface Entering {
  tick: number
  at?: string
  stance?: Stance
}

/** The whole state of a game of many levels. It survives JSON. */
export interface CampaignSnapshot {
  level: number
  /** To the bit, or by ids if the level may have changed since, or not yet begun. */
  current: Snapshot | NamedSnapshot | Entering
  /** What the player came into this level with. */
  brought: Carried
  /** By level, each other one that has been visited, as it was left. */
  left: (NamedState | null)[]
  /** What a saved game has lost already, to be told as it goes on. */
  unkept?: string[]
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
  simulate: (level: BakedLevel) => Promise<Simulation> = createSimulation,
): Promise<Campaign> {
  const campaign = await createCampaign({ paths, load: (level) => simulate(baked[level]) }, start)
  for (const level of paths.keys()) await campaign.load(level)
  return campaign
}

/**
 * A game of many levels in progress. It is stepped like one simulation, and the tick that enters a goal ends in the
 * next level. A level that was baked alone is a campaign of one, and plays just as its simulation does.
 */
export class Campaign {
  readonly paths: readonly string[]
  level: number
  /** Of the level that the player is in or, while another is `awaited`, the one that they were in. */
  simulation: Simulation
  /** It is replaced whenever a level is left or entered. */
  left: CampaignSnapshot['left'] = []
  private readonly levels: CampaignLevels
  private readonly loaded = new Map<number, Simulation>()
  private readonly loading = new Map<number, Promise<Simulation>>()
  private next: Pick<CampaignSnapshot, 'level' | 'current' | 'unkept'> | undefined
  private brought = NOTHING_CARRIED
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
    return (this.next?.current ?? this.simulation).tick
  }

  /** The whole game, and not just a level. */
  get won(): boolean {
    return !this.next && this.simulation.state.won
  }

  /** The level that the player has set off for, while it is not loaded. No tick passes until `arrive` is done. */
  get awaited(): number | undefined {
    return this.next?.level
  }

  /** The events come with the first tick, or from `takeEvents`. */
  restart({ level = 0, carried = NOTHING_CARRIED, stance }: CampaignStart = {}): void {
    this.restore({ level, current: { tick: 0, stance }, brought: carried, left: this.paths.map(() => null) })
  }

  /** Plays one tick, and gives what happened in it. While a level is `awaited`, the input is not played. */
  step(input: Readonly<Input>): PlayEvent[] {
    if (!this.next) this.events = this.events.concat(this.simulation.step(input))
    this.travel()
    return this.takeEvents()
  }

  takeEvents(): PlayEvent[] {
    return this.events.splice(0)
  }

  /** Has a level ready ahead of time. When it is loaded changes nothing about how the game goes. */
  async load(level: number): Promise<Simulation> {
    const ready = this.loaded.get(level)
    if (ready) return ready
    const loading = this.loading.get(level) ?? this.levels.load(level)
    this.loading.set(level, loading)
    const simulation = await loading.finally(() => this.loading.delete(level))
    this.loaded.set(level, simulation)
    this.travel()
    return simulation
  }

  /** Of a level that is loaded. */
  logicOf(level: number): Logic {
    const simulation = this.loaded.get(level)
    if (!simulation) throw new Error(`${this.paths[level]} is not loaded.`)
    return simulation.logic
  }

  /** Loads the level that is `awaited`, if any, and goes in. If that fails, it can be called again. */
  async arrive(): Promise<void> {
    while (this.next) await this.load(this.next.level)
  }

  /** Goes on in another version of the level that the player is in. */
  swap(simulation: Simulation): void {
    carryOver(this.simulation, simulation)
    this.loaded.set(this.level, (this.simulation = simulation))
    this.events = simulation.takeEvents()
  }

  snapshot(): CampaignSnapshot {
    const { level, current } = this.next ?? { level: this.level, current: this.simulation.snapshot() }
    return { level, current, brought: this.brought, left: this.left }
  }

  restore({ brought, left, ...next }: CampaignSnapshot): void {
    Object.assign(this, { brought, left, next, events: [] })
    this.travel()
  }

  hash(): string {
    return this.simulation.logic.inGame ? hashOf(this.snapshot()) : this.simulation.hash()
  }

  /** A level may be won as it starts, and so lead straight on. */
  private travel(): void {
    do if (this.next && !this.goIn(this.next)) return
    while (this.goOut())
  }

  /** Gives whether the level was loaded. */
  private goIn({ level, current, unkept = [] }: NonNullable<typeof this.next>): boolean {
    const simulation = this.loaded.get(level)
    if (!simulation) return false
    Object.assign(this, { level, simulation, next: undefined })
    const lines = [...unkept]
    if ('body' in current) simulation.restore(current)
    else lines.push(...('named' in current ? resume(simulation, current) : this.enter(current)))
    if (lines.length > 0) this.events.push({ type: 'unkept', lines })
    this.events.push(...simulation.takeEvents())
    return true
  }

  private enter({ tick, at, stance }: Entering): string[] {
    const { simulation, level, left, brought } = this
    const { logic } = simulation
    const was = left[level] && fitState(logic, left[level])
    const state = stateOnEntering(logic, was?.state, brought, at)
    const to = simulation.enter(state, { tick, isFirst: !was, stance })
    if (left.some(Boolean))
      this.events.push({ type: 'level', level: this.paths[level], name: logic.name, to })
    this.left = left.with(level, null)
    return was?.unkept ?? []
  }

  /** Gives whether the player has left the level. */
  private goOut(): boolean {
    const { puzzle, zones, logic, tick } = this.simulation
    const { state } = puzzle
    if (!state.won || !logic.inGame) return false
    const to = destinationFrom(this.paths, this.level, logic, state)
    if (to.type === 'win') return false
    this.events = this.events.filter(({ type }) => type !== 'won')
    if (to.type === 'nowhere') {
      this.events.push({ type: 'error', message: `"${state.exit}" leads to no level of this game.` })
      state.won = false
      delete state.exit
      return false
    }
    leaveLevel(puzzle, zones)
    this.events.push(...this.simulation.takeEvents())
    this.brought = carriedOut(logic, state, this.brought)
    this.left = this.left.with(this.level, nameState(logic, { ...state, inventory: [] }))
    this.next = { level: to.level, current: { tick, at: to.at } }
    return true
  }
}
