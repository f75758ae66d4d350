import { diffObjects } from '../../../core/level/patch.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import { findObject, withDescendants } from '../../../core/level/structure.ts'
import type { Editor } from './editor.ts'

// Isolation remembers what it hid, not what it shows. So whatever an edit makes, renames or frees is in sight.

export function toggleIsolation({ store, level, selection }: Editor): void {
  const shown = withDescendants(level, selection)
  const others = level.objects.map(({ id }) => id).filter((id) => !shown.has(id))
  store.setState(({ setAside }) => ({ setAside: setAside ? undefined : new Set(others) }))
}

/** A new object may take the name of a deleted one that was set aside. */
export function stillSetAside(
  setAside: ReadonlySet<string> | undefined,
  before: Level,
  after: Level,
): ReadonlySet<string> | undefined {
  if (!setAside) return undefined
  const reused = diffObjects(before.objects, after.objects)
    .added.map(([, { id }]) => id)
    .filter((id) => setAside.has(id) && !findObject(before, id))
  return reused.length === 0 ? setAside : new Set([...setAside].filter((id) => !reused.includes(id)))
}

export function keepAsideAs({ store }: Editor, from: string, to: string): void {
  const { setAside } = store.getState()
  if (setAside?.has(from)) store.setState({ setAside: new Set(setAside).add(to) })
}
