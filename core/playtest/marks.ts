import { distance, fromTriple, type Triple } from '../geometry/vec3.ts'
import { clockText, ticksIn } from '../play/ticks.ts'
import { eventKey, isMishap, type Visit } from './playtest.ts'
import { SAMPLE_EVERY, UNDERFOOT, type Trail } from './trail.ts'

export type MarkKind = 'remark' | 'gave-up' | 'stalled' | 'fell'

/** A moment of a visit that a designer wants to see. */
export interface Mark {
  kind: MarkKind
  tick: number
  at: Triple
  /** A remark's own words, or else a few of ours. */
  text: string
}

/** A player has stalled after this long on ground that they know, with nothing new done. */
const STALL = ticksIn(45)
/** Ground is known by squares of this side, in metres, from this long after it was first seen. */
const KNOWN = { side: 3, after: ticksIn(5) }
/** Marks of one kind this near, in metres, are shown as one. */
const ONE_PLACE = 2.5
const MISHAP_WORDS = { fell: 'Fell out of the world', hazard: 'Met a hazard', stuck: 'Got stuck' }

export function marksOf(visit: Visit, trail: Trail): Mark[] {
  const { events, remarks, ending, ticks, endsAt } = visit
  const marks: Mark[] = [
    ...remarks.map(({ tick, at, text }): Mark => ({ kind: 'remark', tick, at, text })),
    ...events.flatMap(({ type, tick, at }): Mark | [] =>
      isMishap(type) ? { kind: 'fell', tick, at, text: MISHAP_WORDS[type] } : [],
    ),
    ...stallsOf(visit, trail),
  ]
  if (ending === 'stopped' || ending === 'restarted')
    marks.push({
      kind: 'gave-up',
      tick: ticks,
      at: endsAt,
      text: ending === 'stopped' ? 'Stopped playing' : 'Started again',
    })
  return marks.sort((a, b) => a.tick - b.tick)
}

/** Each is marked where most of it was spent. */
function stallsOf({ events, ticks }: Visit, trail: Trail): Mark[] {
  const done = new Set<string>()
  const advances = events.filter(
    (event) => !isMishap(event.type) && event.type !== 'tried' && done.size < done.add(eventKey(event)).size,
  )
  const firstSeen = new Map<string, number>()
  const stalls: Mark[] = []
  let sample = 0
  for (const end of [...advances.map(({ tick }) => tick), ticks + 1]) {
    const squares = new Map<string, number[]>()
    let [began, spent] = [Infinity, 0]
    for (; sample < trail.length && sample * SAMPLE_EVERY < end; sample++) {
      if (trail.underfootAt(sample) === UNDERFOOT.none) continue
      const [x, y, z] = trail.feetAt(sample)
      const square = `${Math.floor(x / KNOWN.side)} ${Math.round(y / KNOWN.side)} ${Math.floor(z / KNOWN.side)}`
      const [tick, seen] = [sample * SAMPLE_EVERY, firstSeen.get(square)]
      if (seen === undefined) firstSeen.set(square, tick)
      if (seen === undefined || tick < seen + KNOWN.after) continue
      began = Math.min(began, tick)
      spent += SAMPLE_EVERY
      if (!squares.get(square)?.push(sample)) squares.set(square, [sample])
    }
    if (spent < STALL) continue
    const most = [...squares.values()].reduce((a, b) => (b.length > a.length ? b : a))
    const at = trail.feetAt(most[most.length >> 1])
    stalls.push({ kind: 'stalled', tick: began, at, text: `Did nothing new for ${clockText(end - began)}` })
  }
  return stalls
}

/** Gathers marks of one kind that are at one place. The largest groups come first. */
export function groupMarks<One extends Mark>(marks: One[]): One[][] {
  const groups: One[][] = []
  const bySquare = new Map<string, One[][]>()
  for (const mark of marks) {
    const [x, , z] = mark.at.map((value) => Math.floor(value / ONE_PLACE))
    const key = (dx: number, dz: number): string => `${mark.kind} ${x + dx} ${z + dz}`
    const near = [0, -1, 1].flatMap((dx) => [0, -1, 1].flatMap((dz) => bySquare.get(key(dx, dz)) ?? []))
    const group = near.find(([first]) => distance(fromTriple(first.at), fromTriple(mark.at)) <= ONE_PLACE)
    if (group) group.push(mark)
    else {
      groups.push([mark])
      bySquare.set(key(0, 0), [...(bySquare.get(key(0, 0)) ?? []), groups[groups.length - 1]])
    }
  }
  return groups.sort((a, b) => b.length - a.length)
}
