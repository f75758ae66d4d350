import { placeAll } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import { isGoal, makesHoles } from '../schema/roles.ts'
import { destinationOf, type Destination } from './destinations.ts'
import type { GameFile } from './schema.ts'

/** A goal, and where it leads. */
export interface Exit {
  /** The place of its level in the game's list. */
  from: number
  /** Its placed id, and the id of the level's object that a click on it selects. */
  goal: string
  owner: string
  /** With a broken `leadsTo` it is nowhere, and with a broken `arriveAt` the spawn. */
  to: Destination
  broken?: { field: 'leadsTo' | 'arriveAt'; message: string }
}

/** Of every goal in the game. `levels` are in the game's order, with a gap for one that could not be read. */
export function exitsOf({ levels: paths }: GameFile, levels: readonly (Level | undefined)[]): Exit[] {
  const placed = levels.map((level) => level && placeAll(level))
  const lacks = (level: number, at: string): boolean =>
    placed[level]?.every(({ id, object }) => id !== at || makesHoles(object.role)) ?? false

  return placed.flatMap((objects = [], from) =>
    objects.flatMap(({ id: goal, owner, object: { role } }): Exit | [] => {
      if (!isGoal(role)) return []
      const to = destinationOf(paths, from, role)
      const exit = { from, goal, owner, to }
      if (to.type === 'nowhere') {
        const message = `"${goal}" leads to "${role.leadsTo}", which is not one of the game's levels.`
        return { ...exit, broken: { field: 'leadsTo', message } }
      }
      if (to.type === 'win' || to.at === undefined || !lacks(to.level, to.at)) return exit
      const message = `"${goal}" arrives at "${to.at}", but ${paths[to.level]} has no such object.`
      return { ...exit, to: { type: 'level', level: to.level }, broken: { field: 'arriveAt', message } }
    }),
  )
}
