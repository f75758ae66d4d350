import { applyAsGroup } from '../../../../core/check/apply-fix.ts'
import type { Fix } from '../../../../core/check/report.ts'
import type { CheckState } from '../../document/check/check.ts'
import type { Editor } from '../../document/editor.ts'

/** The first quick fix of each leak that a finished check of the level as it is has found. */
export function leakPlugs({ findings, current }: CheckState): Fix[] {
  if (!current) return []
  return findings.flatMap(({ kind, accepted, fixes }) =>
    kind === 'leak' && accepted === undefined ? fixes.slice(0, 1) : [],
  )
}

export function plugLeaks(editor: Editor): void {
  const plugs = leakPlugs(editor.check.state)
  editor.edit('Plug every leak', (level) => applyAsGroup(level, plugs, 'leak-plugs'))
}
