import { TICK } from '../../play/ticks.ts'
import { WORTH_WAITING, type Chance, type Offer, type RaceParts } from './heat.ts'

/** To be late is to leave this many ticks. */
export const LATE = 8

/** When in an epoch something is done: at once, from the best place, or as late as can be. */
export interface Timing {
  name: 'early' | 'ready' | 'late'
  offer: Offer
  tick: number
}

/** Unless what is done is itself timed, the soonest moment is the only one that matters. */
export function timingsOf({ offers }: Chance, isTimed: boolean): Timing[] {
  const timesOf = ({ ways }: Offer): number[] => ways.map(({ time }) => time)
  const within = ({ phase }: Offer, tick: number): number =>
    Math.max(phase.start, Math.min(phase.until - 1, Math.round(tick)))
  const [first, last] = [offers[0], offers[offers.length - 1]]
  const early: Timing = { name: 'early', offer: first, tick: within(first, Math.min(...timesOf(first))) }
  if (!isTimed) return [early]
  const soon = offers.filter(({ phase }) => phase.start <= early.tick + WORTH_WAITING)
  const best = soon.reduce((a, b) => (b.ways.length > a.ways.length ? b : a))
  const ready: Timing = {
    name: 'ready',
    offer: best,
    tick: within(best, Math.min(Math.max(...timesOf(best)), early.tick + WORTH_WAITING)),
  }
  const late: Timing = {
    name: 'late',
    offer: last,
    tick: within(last, Math.max(Math.min(...timesOf(last)), last.phase.until - LATE)),
  }
  return [early, ready, late].filter(({ tick }, at, all) => at === 0 || tick > all[at - 1].tick + LATE / 2)
}

/** The ticks that a player gains by using a thing at arm's length, and not from the lattice. */
export function leadAt(
  { ground }: RaceParts,
  ...where: Parameters<RaceParts['ground']['spareReach']>
): number {
  const { spacing, speed } = ground.survey.gauge
  return Math.min(spacing, ground.spareReach(...where)) / speed / TICK
}
