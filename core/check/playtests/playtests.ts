import { toTriple } from '../../geometry/vec3.ts'
import { cutAt, inputsOf, type Replay } from '../../play/replay.ts'
import type { Snapshot } from '../../play/simulation.ts'
import { loadState } from '../../play/stored-state.ts'
import { ticksIn } from '../../play/ticks.ts'
import { followTrail } from '../../playtest/follow.ts'
import type { Visit } from '../../playtest/playtest.ts'
import type { Results } from '../findings/results.ts'
import type { RecordedVisit } from '../options.ts'
import { momentIn } from '../puzzle/observe.ts'
import { surprisesIn, type Rest } from '../roaming/recordings.ts'
import type { Cell, Roamed } from '../roaming/roam.ts'
import { entranceOf, originLike } from './arrivals.ts'
import { Leads, RANK, type Lead } from './leads.ts'
import { Lessons } from './lessons.ts'

/** Replays that show nothing new may cost this share of the budget, and those that seem bound to go astray this much. */
const SHARE = { all: 1 / 100, blocked: 1 / 2000 }
/** Reading a recording's inputs costs about as much as playing this share of them. */
const READING = 1 / 8
/** A replay goes on this long after its last lead, for things to come to rest, and is looked at this often. */
const AFTER_LEAD = ticksIn(15)
const LOOK_EVERY = 12
const MOST_ROUNDS = 16

/** What the real simulation made of one recording, for as long as it kept to its trail. */
interface Replayed {
  visit: Visit
  replay: Replay
  ticks: number
  /** The game as it won, if it did. */
  win?: Snapshot
  lessons: Lessons
  /** The moments at rest. */
  cells: Cell[]
  falls: Roamed['falls']
}

/** Moments for the search to go on from, and in a game the key of the entry that they were played from. */
export interface Joining {
  rests: Rest[]
  entry: string | undefined
}

/** Joins to a search whatever players did that it did not. It replays only the recordings whose trails suggest that. */
export class Playtests {
  /** Recordings that seem to go beyond the search, and that could not be replayed or joined to it. */
  untried = 0
  private readonly recorded: RecordedVisit[]
  private readonly replayed = new Map<Visit, Replayed | undefined>()
  /** The keys of leads that a replay has come to. */
  private readonly followed = new Set<string>()
  private readonly joined = new Set<unknown>()
  private spent = 0
  private rounds = 0

  constructor(recorded: RecordedVisit[] = []) {
    this.recorded = recorded
  }

  /** With none, the search has all that the recordings show. */
  async surprisesFor(results: Results): Promise<Joining[]> {
    if (this.recorded.length === 0) return []
    const leads = new Leads(
      results,
      this.recorded.map(({ visit }) => visit),
    )
    const mayJoin = this.rounds++ < MOST_ROUNDS
    this.untried = 0
    const found = [...this.replayed.values()].flatMap((one) =>
      one && mayJoin ? this.restsIn(one, results, leads) : [],
    )
    if (found.length > 0) return found

    const suspects = this.recorded
      .filter(({ visit }) => !this.replayed.has(visit))
      .map((recorded) => ({ ...recorded, leads: leads.of(recorded.visit) }))
      .filter((suspect) => suspect.leads.length > 0)
      .map((suspect) => ({
        ...suspect,
        isBlocked: leads.isBlocked(suspect.visit, suspect.leads[0].tick),
        rank: suspect.leads.reduce((least, { rank }) => Math.min(least, rank), Infinity),
      }))
      .sort((a, b) => Number(a.isBlocked) - Number(b.isBlocked) || a.rank - b.rank)
    for (const { visit, loadInputs, isReturn, isBlocked, leads: all } of suspects) {
      const open = all.filter(({ key }) => !this.followed.has(key))
      if (open.length === 0) continue
      // The state in which they had left the level is not recorded, so only their trail can be held against the search.
      if (isReturn) {
        this.untried += Number(!isBlocked && open.some(({ rank }) => rank === RANK.place))
        continue
      }
      if (!mayJoin || this.spent >= results.budget.limit * (isBlocked ? SHARE.blocked : SHARE.all)) {
        this.untried += Number(!isBlocked)
        continue
      }
      const inputs = await loadInputs()
      const replayed = results.game.from(entranceOf(results, visit), () =>
        this.replay(results, inputs, visit, open),
      )
      this.replayed.set(visit, replayed)
      results.search.parts.onProgress?.()
      const rests = replayed ? this.restsIn(replayed, results, leads) : []
      if (rests.length > 0) return rests
      this.spent += (replayed?.ticks ?? 0) + visit.ticks * READING
    }
    return []
  }

  /** Random play's findings with those of the replays: their falls are leaks, and their crates may stand in new spots. */
  addedTo(roamed: Roamed | undefined, results: Results): Roamed | undefined {
    const all = [...this.replayed.values()]
      .flatMap((one) => (one ? { ...one, origin: originLike(results, one.visit) } : []))
      .filter(({ origin }) => origin ?? !results.home)
    if (all.length === 0) return roamed
    const cells = all.flatMap(({ cells, origin }) => cells.map((cell) => ({ ...cell, origin })))
    const falls = all.flatMap(({ falls, origin }) => falls.map((fall) => ({ ...fall, origin })))
    return {
      cells: [...(roamed?.cells ?? []), ...cells],
      falls: [...(roamed?.falls ?? []), ...falls],
      win: roamed?.win,
    }
  }

  private replay(
    { game, replays, search }: Results,
    inputs: Replay | undefined,
    visit: Visit,
    leads: Lead[],
  ): Replayed | undefined {
    if (!inputs) return undefined
    const replay = cutAt(inputs, leads[leads.length - 1].tick + AFTER_LEAD)
    game.restart()
    const lessons = new Lessons(search.parts.model, game)
    const replayed: Replayed = { visit, replay, ticks: 0, lessons, cells: [], falls: [] }
    const played = inputsOf(replay)
    const { walker } = game
    let trail: Cell['trail']
    let stood = toTriple(walker.position)
    for (const events of followTrail(game, replay, visit)) {
      const input = played.next().value
      if (input) trail = { before: trail, input, ticks: 1 }
      replayed.ticks++
      lessons.watch()
      if (trail && events.some((event) => event.type === 'moved' && event.cause === 'fell'))
        replayed.falls.push({ trail, at: stood, by: 'A playtester' })
      if (game.state.won) replayed.win ??= game.snapshot()
      if (!walker.grounded || replayed.win) continue
      stood = toTriple(walker.position)
      if (
        replayed.ticks % LOOK_EVERY === 0 &&
        game.state.dialogue < 0 &&
        replays.observer.isResting(game.state)
      )
        replayed.cells.push({ snapshot: game.snapshot(), trail, from: undefined, tries: 0 })
    }
    for (const { key, tick } of leads) if (tick <= replayed.ticks) this.followed.add(key)
    return replayed
  }

  /** The first moment that the search lacks, after the one before it, so that the search knows where it was done from. */
  private restsIn(replayed: Replayed, results: Results, leads: Leads): Joining[] {
    const { own: search, ground, replays, logic, walkthrough } = results
    const { replay, win } = replayed
    replayed.lessons.teach(search.parts.model)
    const cells = replayed.cells.filter(({ snapshot }) => !this.joined.has(snapshot))
    const roamed = { cells: cells.map((cell) => ({ ...cell, trail: undefined })), falls: [], win: undefined }
    const stray = surprisesIn(roamed, search, ground, replays.observer).at(0)?.snapshot
    const surprise = cells.find(({ snapshot }) => {
      const moment = momentIn(search.parts, loadState(logic, snapshot.puzzle))
      return snapshot === stray || (moment && leads.noveltyIn(moment.values) !== undefined)
    })
    const snapshot = surprise?.snapshot ?? (walkthrough ? undefined : win)
    if (!snapshot || this.joined.has(snapshot)) return []
    const origin = originLike(results, replayed.visit)
    if (results.home && !origin) {
      this.untried++
      return []
    }
    this.joined.add(snapshot)
    const restAt = (snapshot: Snapshot): Rest => ({ snapshot, replay: cutAt(replay, snapshot.tick) })
    const earlier = replayed.cells[
      (surprise ? replayed.cells.indexOf(surprise) : replayed.cells.length) - 1
    ] as Cell | undefined
    const after = earlier && restAt(earlier.snapshot)
    return [{ rests: [...(after ? [after] : []), { ...restAt(snapshot), after }], entry: origin?.entry.key }]
  }
}

export function assumptionAboutPlaytests({ untriedPlaytests: count }: Results): string | false {
  const some = count === 1 ? 'One playtest seems' : `${count} playtests seem`
  return (
    Boolean(count) &&
    `${some} to go beyond the search, and that could not be replayed. Watch it, raise the budget, or remove playtests of older versions.`
  )
}
