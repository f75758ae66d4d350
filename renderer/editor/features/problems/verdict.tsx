import { CircleAlert, CircleCheck, CircleDashed, CircleHelp, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { failsLevel } from '../../../../core/check/report.ts'
import { verdictIn } from '../../document/check/check.ts'
import { useCheck, useEditor } from '../../document/editor-context.ts'
import { showPanel } from '../../workbench/layout.ts'

const LOOKS = {
  checking: { Icon: LoaderCircle, tone: 'quiet', words: 'Checking' },
  unchecked: { Icon: CircleDashed, tone: 'quiet', words: 'Not checked since the last edit' },
  fail: { Icon: CircleAlert, tone: 'error', words: 'Fails' },
  undecided: { Icon: CircleHelp, tone: 'warning', words: 'Undecided' },
  pass: { Icon: CircleCheck, tone: 'good', words: 'Passes' },
}

export function useStanding(): keyof typeof LOOKS {
  return useCheck((state) => (state.running ? 'checking' : (verdictIn(state) ?? 'unchecked')))
}

export function Verdict(): ReactNode {
  const standing = useStanding()
  const { Icon, tone, words } = LOOKS[standing]
  return (
    <strong className={`row verdict ${tone}`} data-verdict={standing}>
      <Icon /> {words}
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
  const errors = useCheck(({ findings }) => findings.filter(failsLevel).length)
  const open = useCheck(({ findings }) => findings.filter(({ accepted }) => accepted === undefined).length)
  return open > 0 && <span className={errors > 0 ? 'badge error' : 'badge'}>{open}</span>
}
