import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { COLOURS } from '../../../scene/colours.ts'
import { select, useEditor } from '../../document/editor.ts'
import { Button } from '../../../ui/button.tsx'
import { flyTo } from '../../viewport/framing.ts'
import { theViewport } from '../../viewport/the-viewport.ts'
import { FAULT_TEXTS, usePatches } from './patch-store.ts'

/** Says what the crosses in the viewport mean, and leads to the first. */
export function BadPatches(): ReactNode {
  const bad = usePatches(({ patches }) => patches).filter(({ fault }) => fault)
  const isEditing = useEditor(({ mode }) => mode === 'editing')
  const first = bad.at(0)
  if (!first?.fault || !isEditing) return null
  const { object, point } = first

  function show(): void {
    select([theViewport().level.find(object)?.placed.owner ?? object])
    flyTo(point.position)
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
