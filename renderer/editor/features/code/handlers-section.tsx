import { Plus } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { place } from '../../../../core/level/placement.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { HANDLER_NAMES } from '../../../../core/play/scripts/listening.ts'
import { findHandlers, handlerEventsOf } from '../../../../core/play/scripts/script-text.ts'
import { MenuButton, type Choice } from '../../../ui/menu-button.tsx'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { Section } from '../../workbench/forms/fields.tsx'
import { revealScript } from '../../workbench/open-script.ts'
import { addHandler } from './script-commands.tsx'

export function HandlersSection({ objects }: { objects: LevelObject[] }): ReactNode {
  return objects.length === 1 && <Handlers object={objects[0]} />
}

function Handlers({ object }: { object: LevelObject }): ReactNode {
  const editor = useEditor()
  const { id } = object
  const scripts = useEditorState((state) => state.document.scripts)
  const handlers = useMemo(
    () =>
      Object.entries(scripts).flatMap(([path, text]) =>
        findHandlers(text, id).map((found) => ({ path, ...found })),
      ),
    [scripts, id],
  )
  // An instance gives the events of its prefab.
  const [{ object: source }] = place(editor.level, object)
  const choices = handlerEventsOf(source).map((event): Choice => ({
    label: `on.${HANDLER_NAMES[event]}`,
    aside: traitsOf(source.role).events[event],
    run: () => void addHandler(editor, id, event).catch(editor.reportError),
  }))
  if (choices.length + handlers.length === 0) return null
  return (
    <Section
      title="Script"
      aside={choices.length > 0 && <MenuButton icon={Plus} label="New handler" choices={() => choices} />}
    >
      {handlers.map(({ path, handler, line, column }) => (
        <button
          key={`${path} ${line} ${column}`}
          type="button"
          className="link row"
          title={path}
          onClick={() => revealScript(editor, path, line, column)}
        >
          <code>on.{handler}</code>
          <span className="quiet clip">
            {fileNameOf(path)}:{line}
          </span>
        </button>
      ))}
    </Section>
  )
}
