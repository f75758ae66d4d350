import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../../../ui/button.tsx'
import { focusLevel } from '../../../ui/focus.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { GridChoice } from '../../viewport/tools/snap-options.tsx'
import { toolInHand } from '../../viewport/tools/tool-host.ts'
import { brushIds, MOST_BRUSHES } from './brushes.ts'
import { clipState, KEEPS } from './clip.ts'

const KEEP_LABELS = { larger: 'The larger part', smaller: 'The smaller part', both: 'Both parts' }

/** What to do first, while the tool has nothing to work on. */
function Lack({ orRoom }: { orRoom?: boolean }): ReactNode {
  const editor = useEditor()
  const count = useEditorState(() => brushIds(editor).length)
  const isRoom = useEditorState(
    () => editor.selection.length === 1 && editor.selectedObjects.at(0)?.shape?.type === 'room',
  )
  if (count > MOST_BRUSHES) return <span className="quiet">Select at most {MOST_BRUSHES} shapes.</span>
  if (count > 0 || (orRoom && isRoom)) return null
  return (
    <span className="quiet">Click a box, ramp, cylinder{orRoom ? ', brush or room.' : ' or brush.'}</span>
  )
}

export function ReshapeOptions(): ReactNode {
  return (
    <>
      <GridChoice />
      <Lack orRoom />
    </>
  )
}

export function ClipOptions(): ReactNode {
  const editor = useEditor()
  const { keep, isReady } = clipState.useState()
  return (
    <>
      <GridChoice />
      <label className="row" title="Ctrl+Enter changes it">
        <span className="quiet">Keep</span>
        <select
          className="input"
          value={keep}
          onChange={({ target }) => {
            clipState.of(editor).setState({ keep: KEEPS[target.selectedIndex] })
            // So that Enter clips, and does not open the list again.
            focusLevel()
          }}
        >
          {KEEPS.map((one) => (
            <option key={one} value={one}>
              {KEEP_LABELS[one]}
            </option>
          ))}
        </select>
      </label>
      <IconButton
        icon={Check}
        label="Apply"
        labelled
        shortcut="Enter"
        disabled={!isReady}
        onClick={() => toolInHand(editor)?.finish?.()}
      />
      <Lack />
    </>
  )
}
