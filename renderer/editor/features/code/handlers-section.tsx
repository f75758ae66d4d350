import { Plus } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { place } from '../../../../core/level/placement.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { HANDLER_NAMES } from '../../../../core/play/scripts/listening.ts'
import { findHandlers, handlerEventsOf } from '../../../../core/play/scripts/script-text.ts'
import { fileNameOf } from '../files/file-kinds.ts'
import { Section } from '../../workbench/forms/fields.tsx'
import { currentLevel, useEditor } from '../../document/editor.ts'
import { reportError } from '../../../ui/notices.ts'
import { MenuButton, type Choice } from '../../../ui/menu-button.tsx'
import { revealScript } from './open-script.ts'
import { addHandler } from './script-commands.tsx'

export function HandlersSection({ objects }: { objects: LevelObject[] }): ReactNode {
  return objects.length === 1 && <Handlers object={objects[0]} />
}

function Handlers({ object }: { object: LevelObject }): ReactNode {
  const { id } = object
  const scripts = useEditor((state) => state.document.scripts)
  const handlers = useMemo(
    () =>
      Object.entries(scripts).flatMap(([path, text]) =>
        findHandlers(text, id).map((found) => ({ path, ...found })),
      ),
    [scripts, id],
  )
  // An instance gives the events of its prefab.
  const [{ object: source }] = place(currentLevel(), object)
  const choices = handlerEventsOf(source).map((event): Choice => ({
    label: `on.${HANDLER_NAMES[event]}`,
    aside: traitsOf(source.role).events[event],
    run: () => void addHandler(id, event).catch(reportError),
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
          onClick={() => revealScript(path, line, column)}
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
