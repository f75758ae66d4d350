import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { Report } from '../core/check/report.ts'
import { EDIT_SORTS, randomEdit } from '../core/check/testing/random-edits.ts'
import { build } from '../core/check/testing/random-puzzles.ts'
import { timedPlan } from '../core/check/testing/timed-puzzles.ts'
import { seeded } from '../core/collision/testing/wander.ts'
import type { LevelDocument } from '../core/level/patch.ts'
import { checkProject } from '../main/check/check-project.ts'
import { createWarmth, type Warmth } from '../main/check/warmth.ts'
import { reportFault, seedsAsked, Tally } from './support/soak.ts'

// Seeded edits, each checked warm and cold with roaming off. One warm checker lasts the whole run.
// Usage: npx tsx bench/edits.soak.ts [COUNT] [FIRST SEED]
const EDITS_TO_A_LEVEL = 25
/** More edits than this are undone, or the level would end as rubble in which nothing matters. */
const DEEPEST = 3

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void
function megabytesHeld(): number {
  collectGarbage()
  collectGarbage()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return Math.round((heapUsed + arrayBuffers) / 2 ** 20)
}

async function outcomeOf(document: LevelDocument, warmth?: Warmth): Promise<string> {
  const { report } = await checkProject('.', document, { warmth, without: ['roaming'], threads: 1 })
  const kinds = (findings: Report['findings']): string[] =>
    [...new Set(findings.map(({ kind }) => kind))].sort()
  return [report.verdict, ...kinds(report.findings)].join(' ')
}

const warmth = createWarmth()
const tally = new Tally()
const held: number[] = []
let versions: LevelDocument[] = []
let last: LevelDocument | undefined
for (const seed of seedsAsked(500)) {
  const random = seeded(seed)
  if (seed % EDITS_TO_A_LEVEL === 0 || versions.length === 0) {
    const { level, scripts } = build(timedPlan(1000 + Math.floor(seed / EDITS_TO_A_LEVEL)))
    versions = [{ level: { ...level, scripts: Object.keys(scripts) }, scripts }]
    await outcomeOf((last = versions[0]), warmth)
  }
  versions = versions.slice(0, Math.ceil(random(0, DEEPEST)))
  const [sort, { level, scripts }] = [EDIT_SORTS[seed % EDIT_SORTS.length], versions[versions.length - 1]]
  const document = { level: randomEdit(level, sort, `new-${seed}`, random), scripts }
  const [warm, cold] = [await outcomeOf(document, warmth), await outcomeOf(document)]
  tally.add(cold.split(' ')[0])
  if (warm !== cold) {
    tally.add('different')
    reportFault(`edit-${seed}`, `after "${sort}" it is "${warm}" warm, and "${cold}" cold.`, document)
    reportFault(`edit-${seed}-before`, 'was checked just before.', last)
  }
  versions.push((last = document))
  if (seed % 50 === 49) held.push(megabytesHeld())
}
console.log(tally.counts, `MB held after each 50 edits: ${held.join(', ')}`)
