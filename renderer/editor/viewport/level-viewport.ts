import { useEditor } from '../document/editor-context.ts'
import { perLevel } from '../document/per-level.ts'
import { Viewport } from './viewport.ts'

export const viewportOf = perLevel((editor) => new Viewport(editor))

export function useViewport(): Viewport {
  return viewportOf(useEditor())
}
