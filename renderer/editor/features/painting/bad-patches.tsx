import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { COLOURS } from '../../../scene/colours.ts'
import { Button } from '../../../ui/button.tsx'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { flyTo } from '../../viewport/framing.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { FAULT_TEXTS, safePatches } from './patch-store.ts'

/** Says what the crosses in the viewport mean, and leads to the first. */
export function BadPatches(): ReactNode {
  const editor = useEditor()
  const bad = safePatches.useState(({ patches }) => patches).filter(({ fault }) => fault)
  const isEditing = useEditorState(({ mode }) => mode === 'editing')
  const first = bad.at(0)
  if (!first?.fault || !isEditing) return null
  const { object, point } = first

  function show(): void {
    editor.select([viewportOf(editor).level.find(object)?.placed.owner ?? object])
    flyTo(editor, point.position)
  }
  return (
    <div className="card row" role="status" style={{ pointerEvents: 'auto' }}>
      <X color={COLOURS.problem} />
      {object}: {FAULT_TEXTS[first.fault]}
      {bad.length > 1 && `, and ${bad.length - 1} more`}
      <Button onClick={show}>Go there</Button>
    </div>
  )
}
