import type { ReactNode } from 'react'
import { withFields } from '../../../../core/level/edits/objects.ts'
import { destinationOf, findLevel, type WayOut } from '../../../../core/level/game/destinations.ts'
import { placeAll } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { makesHoles } from '../../../../core/level/schema/roles.ts'
import { useEditor } from '../../document/editor-context.ts'
import { useGameState } from '../../document/game/in-game.ts'
import { childBinding, MIXED, setValue, valueOf, type Binding } from '../../workbench/forms/binding.ts'
import { FieldRow, Fields } from '../../workbench/forms/fields.tsx'
import { showLevel } from '../../workbench/open-level.ts'

export const WAY_OUT_FIELDS = ['leadsTo', 'arriveAt']

const MOST_LISTED = 500
/** Stands for objects that disagree, and is no level's path or object's id. */
const SEVERAL = '\0'

/** Where a goal leads. In a game, the level and the object in it are picked from lists. */
export function WayOutFields({ role }: { role: Binding }): ReactNode {
  const editor = useEditor()
  const [{ game }, state] = [editor, useGameState()]
  const [leadsTo, arriveAt] = WAY_OUT_FIELDS.map((key) => childBinding(role, key))
  if (!game || !state)
    return (
      <Fields
        binding={role}
        only={WAY_OUT_FIELDS.filter((key) => childBinding(role, key).values.some(Boolean))}
      />
    )

  const [paths, from] = [state.file.levels, game.placeOf(editor)]
  const [typed, at] = [leadsTo, arriveAt].map(textOf)
  const named = typed === '' || typed === SEVERAL ? undefined : findLevel(paths, from, typed)
  const to = typed === SEVERAL ? undefined : destinationOf(paths, from, { leadsTo: typed })
  const there = to?.type === 'level' ? game.editorAt(paths[to.level]) : undefined
  const next = paths.at(from + 1)
  // An object of the old level is none of the new.
  const lead = (path: string): void =>
    role.write(
      (old) => withFields(old as WayOut, { leadsTo: path || undefined, arriveAt: undefined }),
      'Set where it leads',
    )
  return (
    <>
      <ListField
        binding={leadsTo}
        value={named === undefined ? typed : paths[named]}
        usual={next === undefined ? 'The end: it wins the game' : `Next level (${game.nameOf(next)})`}
        choices={paths.map((path) => [path, game.nameOf(path)])}
        onChoose={lead}
      />
      {(there !== undefined || at !== '') && (
        <ListField
          binding={arriveAt}
          value={at}
          usual="The spawn"
          choices={entrancesOf(there?.level, at).map((id) => [id, id])}
          onChoose={(id) => setValue(arriveAt, id || undefined)}
        />
      )}
      {there && there !== editor && (
        <FieldRow label="">
          <button type="button" className="link" onClick={() => showLevel(there)}>
            Go to {game.nameOf(game.pathOf(there) ?? '')}
          </button>
        </FieldRow>
      )}
    </>
  )
}

function textOf(binding: Binding): string {
  const value = valueOf(binding)
  return value === MIXED ? SEVERAL : typeof value === 'string' ? value : ''
}

/** Markers come first, since they are made for this, and walls last. */
function entrancesOf(level: Level | undefined, chosen: string): string[] {
  const rank = ({ shape, role }: Level['objects'][number]): number => (shape ? (role ? 1 : 2) : 0)
  return (level ? placeAll(level) : [])
    .filter(({ object }) => !makesHoles(object.role))
    .sort((a, b) => rank(a.object) - rank(b.object))
    .map(({ id }) => id)
    .filter((id, place) => place < MOST_LISTED || id === chosen)
}

interface ListProps {
  binding: Binding
  value: string
  /** What it means to choose none. */
  usual: string
  choices: [value: string, label: string][]
  onChoose: (value: string) => void
}

function ListField({ binding: { label, node }, value, usual, choices, onChoose }: ListProps): ReactNode {
  const isListed = value === '' || choices.some(([each]) => each === value)
  return (
    <FieldRow label={label} description={node.description}>
      <select
        className="input"
        aria-label={label}
        aria-invalid={!isListed && value !== SEVERAL}
        value={value}
        onChange={({ target }) => onChoose(target.value)}
      >
        {!isListed && (
          <option value={value} disabled>
            {value === SEVERAL ? 'Mixed' : `${value} (not found)`}
          </option>
        )}
        <option value="">{usual}</option>
        {choices.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </FieldRow>
  )
}
