import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { askText } from '../../../ui/ask.tsx'
import { IconButton } from '../../../ui/button.tsx'
import { useCheck, useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { showPanel } from '../../workbench/layout.ts'

const USUAL_MARGIN = 20

const percentIn = (text: string): number => Number(text.replace(/\s*%$/, '').replace(',', '.'))

export async function checkWithMargin(editor: Editor): Promise<void> {
  const text = await askText({
    title: 'Check with a margin',
    label: 'Also try a player whose jump, step, speed and reach are this many percent lower, and higher.',
    initial: String(editor.check.state.margin ?? USUAL_MARGIN),
    confirm: 'Check',
    faultOf: (typed) =>
      percentIn(typed) > 0 && percentIn(typed) < 100 ? undefined : 'Give a number above 0 and below 100.',
  })
  if (text === undefined) return
  showPanel(editor, 'problems')
  await editor.check.setMargin(percentIn(text))
}

/** Shows that a margin is set, and ends it. */
export function MarginChip(): ReactNode {
  const editor = useEditor()
  const margin = useCheck((state) => state.margin)
  if (margin === undefined) return null
  return (
    <span className="row margin-chip">
      Margin {margin}%
      <IconButton
        icon={X}
        label="Check with no margin"
        onClick={() => void editor.check.setMargin(undefined)}
      />
    </span>
  )
}
