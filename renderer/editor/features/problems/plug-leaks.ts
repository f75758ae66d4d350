import { applyAsGroup } from '../../../../core/check/apply-fix.ts'
import type { Fix } from '../../../../core/check/report.ts'
import { edit } from '../../document/editing.ts'
import { useCheck } from './checking.ts'

/** The first quick fix of each leak that a finished check of the level as it is has found. */
export function leakPlugs({ findings, current } = useCheck.getState()): Fix[] {
  if (!current) return []
  return findings.flatMap(({ kind, accepted, fixes }) =>
    kind === 'leak' && accepted === undefined ? fixes.slice(0, 1) : [],
  )
}

export function plugLeaks(): void {
  const plugs = leakPlugs()
  edit('Plug every leak', (level) => applyAsGroup(level, plugs, 'leak-plugs'))
}
