import { Circle, CircleCheck, CircleDot, CircleX, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { failsLevel, KIND_TITLES, type Finding } from '../../../../core/check/report.ts'
import { formatBytes } from '../../../../core/package/format-bytes.ts'
import type { ExportResult, ExportStage } from '../../../../main/export/run-export.ts'
import type { Progress } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditor } from '../../document/editor-context.ts'

const MOST_LISTED = 100

const STAGES: Record<ExportStage, string> = {
  check: 'Check the level',
  model: 'Build level.glb',
  validate: 'Run the glTF validator',
  pack: 'Pack',
  replay: 'Load it, and replay the walkthrough',
  write: 'Write',
}

const GAME_STAGES = { ...STAGES, check: 'Check the game', model: 'Build the model of each level' }

const STATES = {
  waiting: { Icon: Circle, tone: 'quiet', word: 'Not begun' },
  running: { Icon: CircleDot, tone: 'export-running', word: 'Running' },
  done: { Icon: CircleCheck, tone: 'good', word: 'Done' },
  failed: { Icon: CircleX, tone: 'error', word: 'Failed' },
}

/** An export that is under way, or has ended in a result or a failure. */
export interface Run {
  to: string
  stage: ExportStage
  progress?: Progress
  result?: ExportResult
  failure?: string
}

export function Stages({ run: { stage, progress, result, failure } }: { run: Run }): ReactNode {
  const titles = useEditor().game ? GAME_STAGES : STAGES
  const stages = Object.keys(STAGES) as ExportStage[]
  function stateOf(each: ExportStage): keyof typeof STATES {
    if (stages.indexOf(each) > stages.indexOf(stage)) return 'waiting'
    if (result?.failed.includes(each) || (each === stage && failure !== undefined)) return 'failed'
    return each === stage && !result ? 'running' : 'done'
  }
  return (
    <ol className="export-stages" aria-label="Stages">
      {stages.map((each) => {
        const state = stateOf(each)
        const { Icon, tone, word } = STATES[state]
        return (
          <li key={each} className={state === 'waiting' ? 'row quiet' : 'row'}>
            <Icon className={tone} role="img" aria-hidden={false} aria-label={word} />
            <span>{titles[each]}</span>
            {state === 'running' && (
              <>
                <span className="quiet clip grow">{each === 'check' && progress?.stage}</span>
                <progress aria-label="Progress" value={progress?.fraction} />
              </>
            )}
          </li>
        )
      })}
    </ol>
  )
}

export function Outcome({ run: { to, result, failure } }: { run: Run }): ReactNode {
  const { game } = useEditor()
  if (failure !== undefined)
    return (
      <p className="error" role="alert">
        {failure}
      </p>
    )
  if (!result) return null
  const { written, validated, findings, errors, warnings, sizes } = result
  const problems = [
    ...errors.map((message) => ({ title: 'Export', message, fails: true })),
    ...findings.map((finding) => ({
      title: titleOf(finding, finding.level === undefined ? undefined : game?.nameOf(finding.level)),
      message: finding.message,
      fails: failsLevel(finding),
    })),
    ...warnings.map((message) => ({ title: 'glTF', message, fails: false })),
  ]
  return (
    <>
      <p
        className={`export-verdict ${validated ? 'good' : written ? 'warning' : 'error'}`}
        role="status"
        title={to}
      >
        {verdictOf(result, fileNameOf(to), game ? 'game' : 'level')}
      </p>
      {problems.length > 0 && (
        <ul className="export-list" aria-label="What is wrong" tabIndex={0}>
          {problems.slice(0, MOST_LISTED).map(({ title, message, fails }, number) => (
            <li key={number} className="export-problem">
              {fails ? <CircleX className="error" /> : <TriangleAlert className="warning" />}
              <span>
                <b>{title}.</b> {message}
              </span>
            </li>
          ))}
          {problems.length > MOST_LISTED && (
            <li className="quiet">And {problems.length - MOST_LISTED} more.</li>
          )}
        </ul>
      )}
      {written && (
        <>
          <h3 className="quiet">Size by asset, unzipped</h3>
          <ul className="export-list" aria-label="Size by asset" tabIndex={0}>
            {sizes.slice(0, MOST_LISTED).map(({ name, bytes }) => (
              <li key={name} className="export-size">
                <span className="clip" title={name}>
                  {name}
                </span>
                <span className="export-bar" style={{ width: `${(100 * bytes) / sizes[0].bytes}%` }} />
                <span>{formatBytes(bytes)}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  )
}

function titleOf({ kind, accepted }: Finding, level: string | undefined): string {
  const title = level === undefined ? KIND_TITLES[kind] : `${KIND_TITLES[kind]} in ${level}`
  return accepted === undefined ? title : `${title}, accepted`
}

function verdictOf({ written, validated, verdict, bytes }: ExportResult, name: string, noun: string): string {
  if (written)
    return `Wrote ${name}, ${formatBytes(bytes)}. It is ${validated ? 'validated' : 'marked as not validated'}.`
  if (verdict === 'undecided') return 'Nothing was written: the check could not finish.'
  return verdict === 'fail'
    ? `Nothing was written: the ${noun} fails its check.`
    : 'Nothing was written: what was made failed its tests.'
}
