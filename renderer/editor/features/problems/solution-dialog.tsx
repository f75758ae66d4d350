import { Play } from 'lucide-react'
import { Fragment, useState, type ReactNode } from 'react'
import type { Report, Step } from '../../../../core/check/report.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { frameObjects } from '../../viewport/framing.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { watchReplay } from '../../viewport/walk/walking.ts'
import { showPanel } from '../../workbench/layout.ts'
import { showLevelDialog } from '../../workbench/level-dialog.tsx'
import { goToLevelOf } from './other-level.tsx'
import { NeedList, UnlockDiagram } from './unlock-diagram.tsx'

export function openSolution(editor: Editor): void {
  const report = editor.check.state.result?.report
  if (report) void showLevelDialog(editor, (close) => <SolutionDialog report={report} close={close} />)
}

function visitObject(editor: Editor, id: string): void {
  const owner = viewportOf(editor).level.find(id)?.placed.owner
  if (owner === undefined) return
  editor.select([owner])
  showPanel(editor, 'inspector')
  frameObjects(editor, [owner])
}

function SolutionDialog({
  report: { walkthrough, steps, levels, ...report },
  close,
}: {
  report: Report
  close: () => void
}): ReactNode {
  const editor = useEditor()
  const [path, setPath] = useState(editor.game?.pathOf(editor))
  const unlocks = levels?.find(({ level }) => level === path)?.unlocks ?? report.unlocks
  const own = editor.game?.editorAt(path) ?? editor
  function visit(id: string): void {
    close()
    visitObject(goToLevelOf(editor, path), id)
  }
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
          {walkthrough ? <Steps steps={steps} /> : <p className="quiet">No way to win was found.</p>}
        </section>
        <section tabIndex={0} aria-label="What unlocks what">
          <h3 className="row">
            What unlocks what
            {levels && (
              <select
                className="input"
                aria-label="In the level"
                value={path}
                onChange={({ target }) => setPath(target.value)}
              >
                {levels.map(({ level, name }) => (
                  <option key={level} value={level}>
                    in {editor.game?.nameOf(level) ?? name}
                  </option>
                ))}
              </select>
            )}
          </h3>
          <NeedList unlocks={unlocks} />
          <UnlockDiagram unlocks={unlocks} level={own.level} onVisit={visit} />
        </section>
      </div>
    </Dialog>
  )
}

/** In a game, each stay in a level has a heading, and the numbers run on. */
function Steps({ steps }: { steps: Step[] }): ReactNode {
  const { game } = useEditor()
  const starts = [...steps.keys()].filter((at) => at === 0 || steps[at].level !== steps[at - 1].level)
  return starts.map((start, stay) => {
    const { level } = steps[start]
    return (
      <Fragment key={start}>
        {game && level !== undefined && <h4 className="quiet clip">{game.nameOf(level)}</h4>}
        <ol start={start + 1}>
          {steps.slice(start, starts.at(stay + 1)).map(({ text }, at) => (
            <li key={at}>{text}</li>
          ))}
        </ol>
      </Fragment>
    )
  })
}
