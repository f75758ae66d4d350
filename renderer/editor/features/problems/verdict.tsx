import type { ReactNode } from 'react'
import { failsLevel, type Finding } from '../../../../core/check/report.ts'
import { verdictIn, type CheckState } from '../../document/check/check.ts'
import { useCheck, useEditor } from '../../document/editor-context.ts'
import { showPanel } from '../../workbench/layout.ts'
import { STANDINGS, type Standing } from '../../workbench/standing.ts'

export function useStanding(): Standing {
  return useCheck((state) => (state.running ? 'checking' : (verdictIn(state) ?? 'unchecked')))
}

export function Verdict(): ReactNode {
  const standing = useStanding()
  const isOfGame = useEditor().game !== undefined && standing !== 'checking' && standing !== 'unchecked'
  const { Icon, tone, words } = STANDINGS[standing]
  return (
    <strong className={`row verdict ${tone}`} data-verdict={standing}>
      <Icon /> {isOfGame ? `Game ${words.toLowerCase()}` : words}
    </strong>
  )
}

export function VerdictButton(): ReactNode {
  const editor = useEditor()
  return (
    <button
      type="button"
      className="icon-button"
      title="Show the Problems panel"
      onClick={() => showPanel(editor, 'problems')}
    >
      <Verdict />
    </button>
  )
}

export function ProblemCount(): ReactNode {
  const count =
    (isCounted: (finding: Finding) => boolean) =>
    ({ findings, elsewhere }: CheckState): number =>
      [...findings, ...elsewhere].filter(isCounted).length
  const errors = useCheck(count(failsLevel))
  const open = useCheck(count(({ accepted }) => accepted === undefined))
  return open > 0 && <span className={errors > 0 ? 'badge error' : 'badge'}>{open}</span>
}
