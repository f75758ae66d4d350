import { Play } from 'lucide-react'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { z } from 'zod'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { ExportResult, ExportStage } from '../../../../main/export/run-export.ts'
import type { JobOptions } from '../../../../main/jobs/job.ts'
import type { ExportGameJob } from '../../../../main/jobs/kinds/export-game.ts'
import type { choicesSchema, ExportJob } from '../../../../main/jobs/kinds/export.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { reportError } from '../../../ui/notices.ts'
import { runJob } from '../../backend/client.ts'
import type { Setting } from '../../backend/settings.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { ownDocuments } from '../../document/game/in-game.ts'
import {
  exportForGodot,
  exportForm,
  exportMeshopt,
  exportProject,
  FORMS,
  formsFor,
  pickDestination,
  type Form,
} from './choices.ts'
import './export.css'
import { Outcome, Stages, type Run } from './run-view.tsx'

/** It closes with the path of a package if the designer wants to play that. */
export function ExportDialog({ close }: { close: (toPlay?: string) => void }): ReactNode {
  const editor = useEditor()
  const stored = exportForm.useValue()
  const form = Object.hasOwn(FORMS, stored) ? stored : 'package'
  const [run, setRun] = useState<Run>()
  const running = useRef<AbortController>(undefined)
  useEffect(() => () => running.current?.abort(), [])

  async function start(to: string, force: boolean): Promise<void> {
    const { signal } = (running.current = new AbortController())
    const update = (change: Partial<Run>): void => setRun((before) => before && { ...before, ...change })
    const lights = form === 'glb' && exportForGodot.get() ? ('godot' as const) : undefined
    const choices = { form, to, force, lights, meshopt: exportMeshopt.get(), project: exportProject.get() }
    setRun({ to, stage: 'check' })
    await runExport(editor, choices, {
      signal,
      onPartial: (stage) => update({ stage }),
      onProgress: (progress) => update({ progress }),
    }).then(
      (result) => update({ result }),
      (error) => (signal.aborted ? setRun(undefined) : update({ failure: messageOf(error) })),
    )
  }

  async function pickAndStart(): Promise<void> {
    const to = await pickDestination(editor, form)
    if (to !== undefined) await start(to, false)
  }

  const closeButton = (label: string, primary = false): ReactNode => (
    <Button key={label} primary={primary} autoFocus={primary} onClick={() => close()}>
      {label}
    </Button>
  )
  const mainButton = (label: string, onClick: () => void, icon?: typeof Play): ReactNode => (
    <Button key={label} primary autoFocus icon={icon} onClick={onClick}>
      {label}
    </Button>
  )
  const button = (label: string, onClick: () => void): ReactNode => (
    <Button key={label} onClick={onClick}>
      {label}
    </Button>
  )

  function buttons(): ReactNode[] {
    if (!run)
      return [closeButton('Cancel'), mainButton('Export…', () => void pickAndStart().catch(reportError))]
    const { to, result, failure } = run
    if (failure !== undefined) return [button('Back', () => setRun(undefined)), closeButton('Done', true)]
    if (!result) return [button('Stop', () => running.current?.abort())]
    if (!result.written)
      return [button('Export anyway', () => void start(to, true)), closeButton('Done', true)]
    if (form === 'glb') return [closeButton('Done', true)]
    return [
      closeButton('Done'),
      mainButton('Play', () => close(form === 'web' ? `${to}/level.zip` : to), Play),
    ]
  }

  return (
    <Dialog
      title={editor.game ? 'Export the game' : 'Export'}
      width={520}
      onClose={() => close()}
      buttons={buttons()}
    >
      <div className="column export">
        {run ? (
          <>
            <Stages run={run} />
            <Outcome run={run} />
          </>
        ) : (
          <Choices form={form} />
        )}
      </div>
    </Dialog>
  )
}

/** A level of a game is never exported alone, since it may not be winnable so. */
async function runExport(
  { game, project, document }: Editor,
  choices: z.input<typeof choicesSchema>,
  options: JobOptions<ExportStage>,
): Promise<ExportResult> {
  if (!game) return runJob<ExportJob>('export', { projectId: project.id, document, ...choices }, options)
  const input = { gameId: game.project.id, game: game.file, documents: ownDocuments(game) }
  return runJob<ExportGameJob>('export-game', { ...input, ...choices }, options)
}

function Choices({ form }: { form: Form }): ReactNode {
  const forms = formsFor(useEditor())
  return (
    <>
      <div className="export-forms" role="radiogroup" aria-label="What to write">
        {(Object.keys(FORMS) as Form[]).map((each) => (
          <label key={each} className="export-choice">
            <input type="radio" name="form" checked={each === form} onChange={() => exportForm.set(each)} />
            <b>{forms[each].label}</b>
            <span className="quiet">{forms[each].description}</span>
          </label>
        ))}
      </div>
      <Option setting={exportMeshopt} label="Compress with meshopt">
        Smaller, but the engine that loads it needs a meshopt decoder.
      </Option>
      <Option setting={exportForGodot} label="Scale the lights for Godot" unavailable={form !== 'glb'}>
        For a GLB alone. Otherwise they are in candela, which Godot shows far too bright.
      </Option>
      <Option setting={exportProject} label="Include the project" unavailable={form !== 'package'}>
        Adds your source meshes and scripts, so that the package can be opened and edited.
      </Option>
    </>
  )
}

interface OptionProps {
  setting: Setting<boolean>
  label: string
  unavailable?: boolean
  children: ReactNode
}

function Option({ setting, label, unavailable = false, children }: OptionProps): ReactNode {
  const checked = setting.useValue() && !unavailable
  return (
    <label className="export-choice" data-disabled={unavailable}>
      <input
        type="checkbox"
        checked={checked}
        disabled={unavailable}
        onChange={() => setting.set(!checked)}
      />
      <span>{label}</span>
      <span className="quiet">{children}</span>
    </label>
  )
}
