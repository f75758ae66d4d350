import { distance, fromTriple } from '../geometry/vec3.ts'
import { withFields } from '../level/edits/objects.ts'
import type { Accepted, Level } from '../level/schema/level.ts'
import type { Finding } from './report.ts'

/** How far an edit may move a finding, in metres, before it counts as a new one. */
const SAME_PLACE = 2.5

export function acceptFinding(level: Level, finding: Finding, reason: string): Level {
  const { kind, position } = finding
  const others = (finding.accepted === undefined ? level : unaccept(level, finding)).accepted ?? []
  return { ...level, accepted: [...others, { kind, position, reason }] }
}

export function unaccept(level: Level, finding: Finding): Level {
  const entries = level.accepted ?? []
  const nearest = entries.toSorted((a, b) => gapBetween(a, finding) - gapBetween(b, finding)).at(0)
  if (!nearest || gapBetween(nearest, finding) > SAME_PLACE) return level
  const accepted = entries.filter((entry) => entry !== nearest)
  return withFields(level, { accepted: accepted.length > 0 ? accepted : undefined })
}

/**
 * Sets and clears `accepted` to agree with the level, so it also serves to refresh an old report. Each
 * reason covers the nearest finding of its kind and no other: a new leak beside an accepted one still fails.
 */
export function markAccepted(level: Pick<Level, 'accepted'>, findings: Finding[]): Finding[] {
  const reasons = new Map<Finding, string>()
  const pairs = (level.accepted ?? [])
    .flatMap((entry) =>
      findings.flatMap((finding) => {
        const gap = gapBetween(entry, finding)
        return gap <= SAME_PLACE ? { entry, finding, gap } : []
      }),
    )
    .sort((a, b) => a.gap - b.gap)
  const used = new Set<Accepted>()
  for (const { entry, finding } of pairs) {
    if (used.has(entry) || reasons.has(finding)) continue
    used.add(entry)
    reasons.set(finding, entry.reason)
  }
  return findings.map((finding) =>
    reasons.get(finding) === finding.accepted
      ? finding
      : withFields(finding, { accepted: reasons.get(finding) }),
  )
}

/** A search that did not finish cannot be wished into a pass. */
function gapBetween(entry: Accepted, { kind, position }: Finding): number {
  if (entry.kind !== kind || kind === 'undecided') return Number.MAX_VALUE
  return distance(fromTriple(entry.position), fromTriple(position))
}
