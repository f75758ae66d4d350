import { addObjects, idMaker } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import type { Editor } from '../../document/editor.ts'

/** Paints a safe volume on sound ground before each intended fall that has none, as one step to keep or undo. */
export function suggestSafePoints(editor: Editor): void {
  const suggestions = editor.check.state.result?.extras.safeSuggestions ?? []
  if (suggestions.length === 0)
    return editor.notify('There is no hazard that the player can reach without a safe point before it.')
  const makeId = idMaker(editor.level.objects.map(({ id }) => id))
  const volumes = suggestions.map(({ hazard, cell, tiles }): LevelObject => ({
    id: makeId(`safe-before-${hazard}`),
    shape: { type: 'painted', cell, tiles },
    role: { type: 'safe' },
  }))
  editor.edit('Suggest safe points', (level) => addObjects(level, volumes), {
    select: volumes.map(({ id }) => id),
  })
  editor.notify(
    `Painted ${volumes.length === 1 ? 'a safe volume' : `${volumes.length} safe volumes`}. Undo takes the suggestion back.`,
  )
}
