import { markAccepted } from '../../../../core/check/accept.ts'
import { worstFirst, type Finding } from '../../../../core/check/report.ts'
import { isRuleFinding } from '../../../../core/check/rules/run-rules.ts'
import { distance, fromTriple } from '../../../../core/geometry/vec3.ts'
import type { Level } from '../../../../core/level/schema/level.ts'

const SAME_PLACE = 2

interface Sources {
  /** Of the quick rules, which are always up to date. Until they have run, the search's own stand in. */
  ruled: Finding[] | undefined
  /** Of the last search that ended. */
  known: Finding[]
  /** Of the search under way. */
  early: Finding[]
  /** Older ones, which wait for a search of their own. */
  waiting: Finding[]
  isInDoubt: (finding: Finding) => boolean
}

/** The list for the Problems panel. An old finding keeps its place in it until the new search ends. */
export function shownFindings(
  level: Level,
  { ruled, known, early, waiting, isInDoubt }: Sources,
): { findings: Finding[]; stale: Set<Finding> } {
  const old = known.filter((finding) => !isRuleFinding(finding))
  const added = early.filter((fresh) => !isRuleFinding(fresh) && !old.some((one) => isSame(one, fresh)))
  const all = [...(ruled ?? known.filter(isRuleFinding)), ...old, ...added, ...waiting]
  const doubted = old.filter((one) => isInDoubt(one) && !early.some((fresh) => isSame(one, fresh)))
  const stale = new Set([...doubted, ...waiting])
  const marked = markAccepted(level, all)
  return { findings: worstFirst(marked), stale: new Set(marked.filter((_, at) => stale.has(all[at]))) }
}

/** One that has not changed stays the same object, and so stays chosen. */
export function steadied(findings: Finding[], before: Finding[]): Finding[] {
  const known = new Map(before.map((finding) => [JSON.stringify(finding), finding]))
  return findings.map((finding) => known.get(JSON.stringify(finding)) ?? finding)
}

function isSame(a: Finding, b: Finding): boolean {
  return a.kind === b.kind && distance(fromTriple(a.position), fromTriple(b.position)) < SAME_PLACE
}
