import type { Triple } from '../../../../core/geometry/vec3.ts'
import { groupMarks, type MarkKind } from '../../../../core/playtest/marks.ts'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import { levelStore, perLevel } from '../../document/per-level.ts'
import { useEditor } from '../../document/editor-context.ts'
import { playtests, type Loaded } from './playtests.ts'

export type PlayersMark = PlayerSummary['marks'][number] & { player: PlayerSummary }

/** Marks of one kind at one spot. */
export interface Place {
  kind: MarkKind
  at: Triple
  marks: PlayersMark[]
  players: number
}

/** The one that was last gone to, whose pin is shown whole. */
export const chosenMark = levelStore<{ mark?: PlayersMark }>({})

/** Gives the places of everyone, or of the chosen player. Those that most players have in common come first. */
export const placesIn = perLevel(() => {
  let last: { loaded: Loaded; chosen?: string; places: Place[] } | undefined
  return ({ loaded, chosen }: { loaded: Loaded; chosen?: string }): Place[] => {
    if (last?.loaded !== loaded || last.chosen !== chosen)
      last = {
        loaded,
        chosen,
        places: placesOf(loaded.players.filter(({ file }) => (chosen ?? file) === file)),
      }
    return last.places
  }
})

export function usePlaces(): Place[] {
  return playtests.useState(placesIn(useEditor()))
}

function placesOf(players: PlayerSummary[]): Place[] {
  return groupMarks(players.flatMap((player) => player.marks.map((mark) => ({ ...mark, player }))))
    .map((marks) => ({
      kind: marks[0].kind,
      at: marks[0].at,
      marks,
      players: new Set(marks.map(({ player }) => player)).size,
    }))
    .sort((a, b) => b.players - a.players)
}
