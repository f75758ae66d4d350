import type { ReactNode } from 'react'
import { useEditorState } from '../document/editor-context.ts'
import { useTool } from './tools/tool.ts'
import { flySpeed, useView } from './view-settings.ts'

/** What the mouse and keys do now. */
export function Hint(): ReactNode {
  const walking = useEditorState((state) => state.mode === 'walking')
  const flying = useView((state) => state.flying)
  const speed = flySpeed.useValue()
  const tool = useTool()
  const hint = walking
    ? 'Walking. Esc returns to editing.'
    : flying
      ? `Flying at ${Number(speed.toPrecision(2))} m/s. W A S D move, Q and E go down and up, Shift hurries, the wheel sets the speed.`
      : tool?.hint
  return (
    <span className="grow clip" title={hint}>
      {hint}
    </span>
  )
}
