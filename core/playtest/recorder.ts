import type { Triple } from '../geometry/vec3.ts'
import type { Input } from '../play/input.ts'
import { Recorder, type Run } from '../play/replay.ts'
import { ticksIn } from '../play/ticks.ts'
import { happeningsIn, type Observed } from './observe.ts'
import {
  eventKey,
  isMishap,
  LIMITS,
  PLAYTEST_FORMAT,
  PLAYTEST_VERSION,
  type Attempt,
  type PlayedLevel,
  type Playtest,
  type Visit,
} from './playtest.ts'
import { SAMPLE_EVERY, sampleOf, toCentimetre } from './trail.ts'

/** How a visit begins: with the game, from a saved game, or by a way in from another level. */
export type Entrance = 'start' | 'save' | 'passage'

/** A stretch of one visit. Only the last piece ever changes, so a recording is cheap to keep as it grows. */
export interface Piece extends Pick<Visit, 'ticks' | 'endsAt' | 'events' | 'remarks' | 'trail'> {
  /** In the first piece of a visit. `simulation` is the version that the level needs. */
  opens?: { entrance: Entrance; level: PlayedLevel; simulation: number; carried?: Visit['carried'] }
  inputs: Run[]
  /** Where the trail's last sample is. */
  sampledAt: Triple
  won?: true
}

const PIECE_TICKS = ticksIn(20)
/** Over an hour of a mouse that never rests. A browser has room for little more, so from then on only the trail is kept. */
const MOST_RUNS = 250_000
/** A lamp may blink for ever, and a spawn may be in a hazard. */
const MOST_ALIKE = 200

/** Records a playtest, tick by tick. It can go on from the pieces of an earlier one. */
export class PlaytestRecorder {
  private readonly all: Piece[]
  private inputs = new Recorder()
  private touching: string[] = []
  private stood: Triple = [0, 0, 0]
  private readonly alike = new Map<string, number>()
  private readonly totals = { ticks: 0, visits: 0, events: 0, remarks: 0, runs: 0 }
  /** The tick of the visit at which the last piece began. */
  private began = 0
  private keepsInputs = false
  private isOver = false

  constructor(pieces: Piece[] = []) {
    const { totals } = this
    this.all = pieces
    for (const { opens, ticks, events, remarks, inputs } of pieces) {
      if (opens) this.noteEntrance(opens.entrance)
      totals.ticks += ticks - this.began
      totals.events += events.length
      totals.remarks += remarks.length
      totals.runs += inputs.length
      this.began = ticks
    }
  }

  /** Each has the visit's `ticks` and `endsAt` as they were at its end. */
  get pieces(): readonly Piece[] {
    const { inputs } = this.inputs.replay()
    if (inputs.length > 0) this.last.inputs = inputs
    return this.all
  }

  get ticks(): number {
    return this.totals.ticks
  }

  /** It has come to a limit of the format, and takes no more play. */
  get isFull(): boolean {
    return this.isOver || this.totals.ticks >= LIMITS.ticks
  }

  get takesRemarks(): boolean {
    return this.all.length > 0 && this.totals.remarks < LIMITS.remarks
  }

  private get last(): Piece {
    return this.all[this.all.length - 1]
  }

  /** Begins a visit. */
  enter(opens: NonNullable<Piece['opens']>, now: Observed): void {
    this.isOver ||= this.totals.visits >= LIMITS.visits
    if (this.isFull) return
    this.noteEntrance(opens.entrance)
    this.alike.clear()
    this.open({ opens, ticks: 0, endsAt: toCentimetre(now.feet), sampledAt: now.feet, trail: sampleOf(now) })
    this.touching = []
    this.stood = now.feet
    this.note(now)
  }

  /** Goes on with the last visit, in a game that was loaded just as that left it. */
  resume({ touching, feet }: Observed): void {
    this.touching = touching
    this.stood = feet
    this.turnOver()
  }

  add(input: Readonly<Input>, now: Observed): void {
    if (this.isFull) return
    if (this.last.ticks - this.began >= PIECE_TICKS) this.turnOver()
    const { last } = this
    this.totals.ticks++
    if (this.keepsInputs) this.inputs.add(input)
    if (++last.ticks % SAMPLE_EVERY === 0) {
      last.trail.push(...sampleOf(now, last.sampledAt))
      last.sampledAt = now.feet
    }
    last.endsAt = toCentimetre(now.feet)
    this.note(now, input)
  }

  /** At the spot where the player is. */
  remark(typed: string): void {
    const text = typed.trim().slice(0, LIMITS.remarkLength)
    if (text === '' || !this.takesRemarks) return
    this.totals.remarks++
    this.last.remarks.push({ tick: this.last.ticks, at: this.last.endsAt, text })
  }

  playtest(about: Pick<Playtest, 'id' | 'name' | 'date'>): Playtest {
    return { format: PLAYTEST_FORMAT, version: PLAYTEST_VERSION, ...about, ...assemble(this.pieces) }
  }

  private noteEntrance(entrance: Entrance): void {
    this.totals.visits++
    this.began = 0
    if (entrance !== 'passage') this.keepsInputs = entrance === 'start'
  }

  private turnOver(): void {
    const { ticks, endsAt, sampledAt } = this.last
    this.open({ ticks, endsAt, sampledAt, trail: [] })
  }

  private open(piece: Omit<Piece, 'events' | 'remarks' | 'inputs'>): void {
    const { inputs } = this.inputs.replay()
    if (inputs.length > 0) this.last.inputs = inputs
    this.totals.runs += inputs.length
    this.keepsInputs &&= this.totals.runs < MOST_RUNS
    this.inputs = new Recorder()
    this.began = piece.ticks
    this.all.push({ ...piece, events: [], remarks: [], inputs: [] })
  }

  private note(now: Observed, input?: Readonly<Input>): void {
    const { last, alike, totals } = this
    const moved = now.events.find((event) => event.type === 'moved')
    for (const happening of happeningsIn(now, this.touching, input?.command)) {
      const key = eventKey(happening)
      const count = alike.get(key) ?? 0
      if (count >= MOST_ALIKE || totals.events >= LIMITS.events) continue
      alike.set(key, count + 1)
      totals.events++
      const at = isMishap(happening.type) ? this.stood : (moved?.from ?? now.feet)
      last.events.push({ tick: last.ticks, ...happening, at: toCentimetre(at) })
    }
    if (now.events.some(({ type }) => type === 'won')) last.won = true
    if (now.ground !== 'none' || moved) this.stood = now.feet
    this.touching = now.touching
  }
}

const ENDED_BY = { start: 'restarted', save: 'interrupted', passage: 'left' } as const

function assemble(pieces: readonly Piece[]): Pick<Playtest, 'levels' | 'attempts'> {
  const levels = new Map<string, PlayedLevel>()
  const attempts: Attempt[] = []
  let visit: Visit | undefined
  for (const { opens, ticks, endsAt, events, remarks, trail, inputs, won } of pieces) {
    if (opens) {
      const { entrance, level, simulation, carried } = opens
      const key = JSON.stringify(level)
      if (visit && visit.ending !== 'won') visit.ending = ENDED_BY[entrance]
      if (entrance !== 'passage')
        attempts.push({ visits: [], ...(entrance === 'start' && { replay: new Recorder().replay() }) })
      const { visits, replay } = attempts[attempts.length - 1]
      if (replay) replay.simulation = Math.max(replay.simulation, simulation)
      const number = [...levels.set(key, level).keys()].indexOf(key)
      visits.push(
        (visit = {
          level: number,
          ...(carried && { carried }),
          ticks,
          ending: 'stopped',
          endsAt,
          events: [],
          remarks: [],
          trail: [],
        }),
      )
    }
    if (!visit) continue
    Object.assign(visit, { ticks, endsAt }, won && { ending: 'won' })
    visit.events.push(...events)
    visit.remarks.push(...remarks)
    visit.trail.push(...trail)
    attempts.at(-1)?.replay?.inputs.push(...inputs)
  }
  // The game was begun or loaded, and then not played.
  const isEmpty = ({ visits }: Attempt): boolean =>
    visits.every((one) => one.ticks + one.remarks.length === 0)
  const played = attempts.filter((attempt) => !isEmpty(attempt))
  const last = played.at(-1)?.visits.at(-1)
  if (last?.ending === 'interrupted') last.ending = 'stopped'
  return { levels: [...levels.values()], attempts: played }
}
