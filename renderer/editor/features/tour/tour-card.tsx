import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { failsLevel, type FindingKind } from '../../../../core/check/report.ts'
import { IconButton } from '../../../ui/button.tsx'
import { useCheck, useEditorState } from '../../document/editor-context.ts'
import { Shortcut } from '../../workbench/actions/action-controls.tsx'
import './tour.css'

/** The name of the sample that the tour is about. */
export const TOUR_LEVEL = 'Five faults'

interface Lesson {
  kind: FindingKind
  /** Tells two findings of one kind apart. */
  object?: string
  title: string
  text: ReactNode
}

const LESSONS: Lesson[] = [
  {
    kind: 'leak',
    title: 'A leak',
    text: (
      <>
        Foothold has just walked this whole level, and fell out of it. Click <b>Leak</b> in Problems to fly
        there, and its play button to watch how. Then plug it with the quick fix.
      </>
    ),
  },
  {
    kind: 'softlock',
    object: 'closet-door',
    title: 'A soft-lock',
    text: (
      <>
        There is one key, and two doors that use it up. Click that <b>Soft-lock</b> for the steps that lose
        the game. Then select <b>closet-door</b> and untick <b>Consumes</b> in the inspector.
      </>
    ),
  },
  {
    kind: 'trap',
    title: 'A trap',
    text: (
      <>
        Nobody who drops into the cistern gets out. <Shortcut of="check.coverage" /> shows it as ground with
        no way back. Build stairs down there, or let the quick fix cover it with a hazard.
      </>
    ),
  },
  {
    kind: 'softlock',
    object: 'button',
    title: 'A race',
    text: (
      <>
        The red button opens the shutter for three seconds. That is time enough, but it works only once, so a
        player who dawdles is stuck. Select <b>button</b> and untick <b>Once</b>, to let them try again.
      </>
    ),
  },
  {
    kind: 'skippable',
    title: 'A short cut with a crate',
    text: (
      <>
        The crate is meant for the plate, which is ticked as <b>Required</b>. Play the finding to see what the
        checker did with it. Then select <b>hedge</b> and drag the dot on its top up by a metre.
      </>
    ),
  },
]

const DONE = {
  title: 'It passes',
  text: (
    <>
      <b>Solution</b> shows how the checker won. Your own levels are checked like this after every edit. Press{' '}
      <Shortcut of="walk.start" /> to walk this one.
    </>
  ),
}

/** Teaches whichever of the sample's faults is still there, so the designer moves it on by mending them. */
export function TourCard(): ReactNode {
  const isTour = useEditorState(
    ({ project, document, mode }) =>
      project.path === undefined && document.level.name === TOUR_LEVEL && mode === 'editing',
  )
  const { findings, result } = useCheck()
  const [isEnded, setEnded] = useState(false)
  if (!isTour || isEnded || !result) return null

  const errors = findings.filter(failsLevel)
  const at = LESSONS.findIndex(({ kind, object }) =>
    errors.some((finding) => finding.kind === kind && (!object || finding.objects.includes(object))),
  )
  if (at < 0 && errors.length > 0) return null
  const { title, text } = LESSONS[at] ?? DONE
  return (
    <aside className="tour" aria-label="Tour" aria-live="polite">
      <div className="row">
        <strong className="grow">{title}</strong>
        {at >= 0 && (
          <span className="quiet">
            {at + 1} of {LESSONS.length}
          </span>
        )}
        <IconButton icon={X} label="End the tour" onClick={() => setEnded(true)} />
      </div>
      <p>{text}</p>
    </aside>
  )
}
