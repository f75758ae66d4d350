import { useMemo } from 'react'
import { useStore } from 'zustand'
import { failsLevel } from '../../../../core/check/report.ts'
import type { Editor } from '../../document/editor.ts'
import { exitsIn, itemNameIn } from '../../document/game/in-game.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { STANDINGS, type Standing } from '../../workbench/standing.ts'
import { itemsBroughtIn, passagesOf, type Passage } from './overview.ts'

export interface LevelEntry {
  path: string
  name: string
  /** Absent if the level could not be read. */
  editor: Editor | undefined
  standing: Standing
  /** A word or two on how it stands, and a sentence if there is more to say. */
  note: string
  detail?: string
  /** The names of the items that have to be brought from other levels. */
  needs: string[]
  isUnsaved: boolean
}

export function useOverview(game: OpenGame): { levels: LevelEntry[]; passages: Passage[] } {
  const state = useStore(game.store)
  const report = useStore(game.searches.store, ({ result }) => result?.report)
  const current = useStore(game.searches.store, (search) => search.current)
  const isRunning = useStore(game.searches.store, ({ running }) => running !== undefined)
  return useMemo(() => {
    const [exits, unsaved] = [exitsIn(game), game.unsavedLevels]
    const levels = state.file.levels.map((path, place): LevelEntry => {
      const editor = game.editorAt(path)
      const checked = report?.levels?.find(({ level }) => level === path)
      const entry = {
        path,
        name: game.nameOf(path),
        editor,
        needs: editor && checked ? itemsBroughtIn(checked.unlocks).map((id) => itemNameIn(editor, id)) : [],
        isUnsaved: unsaved.some((one) => one === editor),
      }
      if (!editor)
        return { ...entry, standing: 'fail', note: 'Cannot be read', detail: state.faults.get(path) }
      const detail = exits.find(({ from, broken }) => from === place && broken)?.broken?.message
      if (!checked || !current)
        return {
          ...entry,
          standing: isRunning ? 'checking' : 'unchecked',
          note: isRunning ? 'Checking' : 'Not checked',
          detail,
        }
      const errors = report?.findings.filter((finding) => finding.level === path && failsLevel(finding)) ?? []
      const count = `${errors.length} ${errors.length === 1 ? 'error' : 'errors'}`
      const words = checked.arrivals.length === 0 ? 'Never reached' : STANDINGS[checked.verdict].words
      return {
        ...entry,
        standing: checked.verdict,
        note: errors.length > 0 ? count : words,
        detail: errors.at(0)?.message ?? detail,
      }
    })
    return { levels, passages: passagesOf(state.file.levels, exits, report?.links) }
  }, [game, state, report, current, isRunning])
}
