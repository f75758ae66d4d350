import { Eye } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useEffect, useRef, type ReactNode } from 'react'
import { ErrorBoundary } from '../../ui/error-boundary.tsx'
import { useEditor, useEditorState } from '../document/editor-context.ts'
import { perLevel } from '../document/per-level.ts'
import { ActionItems, useMenuFocus } from '../workbench/actions/action-controls.tsx'
import { sectionsOf } from '../workbench/actions/action-list.ts'
import { contributed } from '../workbench/feature.ts'
import { AxisWidget } from './axis-widget.tsx'
import { viewportOf } from './level-viewport.ts'
import { SectionSlider } from './section-slider.tsx'
import { useTool } from './tools/tool.ts'
import { useView } from './view-settings.ts'
import './viewport.css'

const withLayers = perLevel((editor) => {
  const viewport = viewportOf(editor)
  for (const layer of contributed('layers')) layer(viewport)
  return viewport
})

export function ViewportPanel(): ReactNode {
  const holder = useRef<HTMLDivElement>(null)
  const viewport = withLayers(useEditor())
  const editing = useEditorState((state) => state.mode === 'editing')
  const contextLost = useView((state) => state.contextLost)

  useEffect(() => {
    const element = holder.current
    if (!element) return
    element.prepend(viewport.canvas)
    const observer = new ResizeObserver(() => viewport.resize(element.clientWidth, element.clientHeight))
    observer.observe(element)
    return () => observer.disconnect()
  }, [viewport])

  return (
    <div className="viewport" ref={holder}>
      <div className="viewport-overlays">
        {contributed('overlays').map((Overlay, index) => (
          <ErrorBoundary key={index}>
            <Overlay />
          </ErrorBoundary>
        ))}
        <div className="viewport-legends">
          {contributed('legends').map((Note, index) => (
            <Note key={index} />
          ))}
        </div>
        {editing && <EditingControls />}
        {contextLost && (
          <p className="card viewport-message" role="status">
            The graphics card has reset. The view comes back by itself, and your level is unharmed.
          </p>
        )}
      </div>
    </div>
  )
}

function EditingControls(): ReactNode {
  const section = useView((state) => (state.drawing ? undefined : state.section))
  const isFlat = useView((state) => state.drawing !== undefined)
  const focus = useMenuFocus()
  const Options = useTool()?.Options
  return (
    <>
      <div className="viewport-corner">
        {Options && (
          <div className="viewport-bar row">
            <Options />
          </div>
        )}
        {section !== undefined && <SectionSlider height={section} />}
      </div>
      <div className="viewport-corner right">
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger className="button">
            <Eye /> Show
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content className="menu" align="end" sideOffset={4} {...focus}>
              <ActionItems sections={sectionsOf(({ overlay }) => overlay)} parts={DropdownMenu} />
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
        {!isFlat && <AxisWidget />}
      </div>
    </>
  )
}
