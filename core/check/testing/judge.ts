import { seeded } from '../../collision/testing/wander.ts'
import { distance, fromTriple } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { runReplay, type Replay } from '../../play/replay.ts'
import { bake } from '../../play/testing/levels.ts'
import { checkBaked, type CheckOptions } from '../check-baked.ts'
import type { Report } from '../report.ts'
import { playAtRandom, type Chart } from './random-play.ts'
import { build, type Plan } from './random-puzzles.ts'

export interface Objection {
  text: string
  /** It shows what the report denies. */
  replay?: Replay
}

/** Checks a plan, turned and shifted, and holds the report to random play on the real simulation. */
export async function judgePlan(plan: Plan, seed: number, options: CheckOptions = {}, ticks = 150_000) {
  const { level, scripts, chart } = build(plan, seeded(seed))
  const baked = await bake(level, scripts)
  const before = process.cpuUsage()
  const { report } = await checkBaked(baked, options)
  const seconds = process.cpuUsage(before).user / 1e6
  return { level, scripts, report, seconds, objections: await objectionsTo(report, baked, chart, ticks) }
}

export async function objectionsTo(report: Report, baked: BakedLevel, chart: Chart, ticks: number) {
  const objections: Objection[] = []
  const object = (text: string, replay?: Replay | null) =>
    objections.push({ text, replay: replay ?? undefined })
  const { verdict, findings, walkthrough } = report
  const has = (kind: string) => findings.some((finding) => finding.kind === kind)
  if (walkthrough && (await runReplay(baked, walkthrough)).outcome !== 'won')
    object('The walkthrough does not win.', walkthrough)
  if (verdict === 'pass' && !walkthrough) object('It passes with no walkthrough.')

  for (const { kind, message, replay, position } of findings) {
    if (!['leak', 'softlock', 'trap'].includes(kind)) continue
    const end = replay && (await runReplay(baked, replay))
    if (!end) object(`The ${kind} has no replay: ${message}`)
    else if (kind === 'leak' && end.outcome !== 'fell')
      object(`The leak's replay does not fall: ${message}`, replay)
    else if (
      kind === 'trap' &&
      end.outcome === 'ended' &&
      distance(fromTriple(end.position), fromTriple(position)) > 10
    )
      object(`The trap's replay ends far from it: ${message}`, replay)
    if (!replay || kind === 'leak') continue
    const { won } = await playAtRandom(baked, chart, { after: replay, untilWon: true, ticks: ticks / 3 })
    if (won) object(`The level can still be won after the replay of the ${kind}: ${message}`, won)
  }

  // With a dead end reported and a leak too, there is nothing left that play could show.
  const claimsNoDeadEnd = !['softlock', 'trap', 'unwinnable', 'undecided'].some(has)
  const play = await playAtRandom(baked, chart, {
    ticks: claimsNoDeadEnd ? ticks : ticks / 3,
    untilWon: !claimsNoDeadEnd && has('unwinnable'),
  })
  if (play.won && has('unwinnable')) object('It is called unwinnable, but play wins.', play.won)
  if (play.fell && !has('leak') && !has('undecided'))
    object(`No leak is reported (${verdict}), but play falls out.`, play.fell)
  // Play may only have been unlucky, as with two timed switches, so it gets a longer try from there.
  const after = claimsNoDeadEnd ? play.lost : undefined
  if (after && !(await playAtRandom(baked, chart, { after, untilWon: true, ticks: 4 * ticks })).won)
    object(`No dead end is reported (${verdict}), but play finds no win after this.`, after)
  return objections
}
