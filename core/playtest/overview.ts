import type { Triple } from '../geometry/vec3.ts'
import { Heat } from './heat.ts'
import { linesOf } from './lines.ts'
import { marksOf, type Mark } from './marks.ts'
import { eventKey, type Ending, type Visit } from './playtest.ts'
import { Trail } from './trail.ts'

/** A visit, and where it is in its playtest. */
export interface FoundVisit {
  attempt: number
  number: number
  /** Whether any of its inputs were kept. */
  hasInputs: boolean
  visit: Visit
}

/** What one player did in one level. */
export interface PlayerSummary {
  /** The playtest's name in its folder. */
  file: string
  date: string
  ticks: number
  /** The ticks until they first won it or went on to another level, if they ever did. */
  finishedIn?: number
  visits: { attempt: number; number: number; ticks: number; ending: Ending }[]
  /** Each with the place of its visit in `visits`. */
  marks: (Mark & { visit: number })[]
  /** By `eventKey`: the ticks spent in the level before each time that it happened. */
  times: [key: string, ticks: number[]][]
  /** As `linesOf` gives them. */
  lines: Float32Array
}

/** Times that one thing is done in a solution, past which its steps are not timed. */
const MOST_TIMES = 12

/** Sums up the playtests of one level. */
export class Overview {
  /** Of the heat and the lines. */
  readonly origin: Triple
  readonly heat: Heat

  /** `near` is any place in the level. */
  constructor(near: Triple) {
    const round = (value: number): number => Math.round(value / 100) * 100
    this.origin = [round(near[0]), round(near[1]), round(near[2])]
    this.heat = new Heat(this.origin)
  }

  add({ file, date }: Pick<PlayerSummary, 'file' | 'date'>, found: FoundVisit[]): PlayerSummary {
    const times = new Map<string, number[]>()
    const marks: PlayerSummary['marks'] = []
    const lines: number[][] = []
    let ticks = 0
    let finishedIn: number | undefined
    for (const [place, { visit }] of found.entries()) {
      const trail = new Trail(visit)
      this.heat.add(trail)
      lines.push(linesOf(trail, this.origin))
      for (const mark of marksOf(visit, trail)) marks.push({ ...mark, visit: place })
      for (const event of visit.events) {
        const earlier = times.get(eventKey(event)) ?? []
        if (earlier.length < MOST_TIMES) times.set(eventKey(event), [...earlier, ticks + event.tick])
      }
      ticks += visit.ticks
      if (visit.ending === 'won' || visit.ending === 'left') finishedIn ??= ticks
    }
    return {
      file,
      date,
      ticks,
      finishedIn,
      visits: found.map(({ attempt, number, visit }) => ({
        attempt,
        number,
        ticks: visit.ticks,
        ending: visit.ending,
      })),
      marks,
      times: [...times],
      lines: new Float32Array(lines.flat()),
    }
  }
}
