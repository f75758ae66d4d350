import { Play } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Report, Unlocks } from '../../../../core/check/report.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { watchReplay } from '../../viewport/walk/walking.ts'
import { showLevelDialog } from '../../workbench/level-dialog.tsx'
import { layOut } from './unlock-layout.ts'

// The diagram runs down the page, since a puzzle is longer than it is wide.
const NODE = { width: 128, height: 36 }
const PITCH = { across: 142, down: 70 }

export function openSolution(editor: Editor): void {
  const report = editor.check.state.result?.report
  if (report) void showLevelDialog(editor, (close) => <SolutionDialog report={report} close={close} />)
}

function SolutionDialog({
  report: { walkthrough, steps, unlocks },
  close,
}: {
  report: Report
  close: () => void
}): ReactNode {
  const editor = useEditor()
  function watch(): void {
    close()
    if (walkthrough) watchReplay(editor, walkthrough).catch(editor.reportError)
  }
  return (
    <Dialog
      title="Solution"
      width={1000}
      onClose={close}
      buttons={
        <Button primary icon={Play} disabled={!walkthrough} onClick={watch}>
          Watch the walkthrough
        </Button>
      }
    >
      <div className="solution">
        <section tabIndex={0} aria-label="Steps">
          <h3>Steps</h3>
          {walkthrough ? (
            <ol>
              {steps.map(({ text }, at) => (
                <li key={at}>{text}</li>
              ))}
            </ol>
          ) : (
            <p className="quiet">No way to win was found.</p>
          )}
        </section>
        <section tabIndex={0} aria-label="What unlocks what">
          <h3>What unlocks what</h3>
          <UnlockDiagram unlocks={unlocks} />
        </section>
      </div>
    </Dialog>
  )
}

function UnlockDiagram({ unlocks }: { unlocks: Unlocks }): ReactNode {
  const spots = layOut(unlocks)
  const corner = (key: string): { left: number; top: number } => ({
    left: (spots.get(key)?.row ?? 0) * PITCH.across,
    top: (spots.get(key)?.column ?? 0) * PITCH.down,
  })
  const corners = unlocks.nodes.map(({ key }) => corner(key))
  const width = Math.max(0, ...corners.map(({ left }) => left)) + PITCH.across
  const height = Math.max(0, ...corners.map(({ top }) => top)) + NODE.height
  return (
    <div className="unlocks" style={{ width, height }}>
      <svg width={width} height={height} aria-hidden>
        <marker
          id="unlock-arrow"
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={6}
          markerHeight={6}
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {unlocks.edges.map(({ from, to, label }, index) => {
          const [a, b] = [corner(from), corner(to)]
          const [x1, y1, x2, y2] = [
            a.left + NODE.width / 2,
            a.top + NODE.height,
            b.left + NODE.width / 2,
            b.top,
          ]
          const isFirstOfItsKind = unlocks.edges.findIndex((edge) => edge.to === to) === index
          return (
            <g key={index}>
              <path
                d={`M${x1} ${y1}C${x1} ${y1 + 20} ${x2} ${y2 - 24} ${x2} ${y2}`}
                markerEnd="url(#unlock-arrow)"
              />
              {isFirstOfItsKind && (
                <text x={x2 + 7} y={y2 - 5}>
                  {label}
                </text>
              )}
            </g>
          )
        })}
      </svg>
      {unlocks.nodes.map(({ key, label, type, reached }) => (
        <div
          key={key}
          className={reached ? 'unlock' : 'unlock unreached'}
          style={{ ...corner(key), ...NODE }}
          title={label}
        >
          <span className="clip">{label}</span>
          <span className="quiet clip">{reached ? type : `${type}, never reached`}</span>
        </div>
      ))}
    </div>
  )
}
