import { updateObjects } from '../../../../core/level/edits/objects.ts'
import { rename } from '../../../../core/level/edits/rename.ts'
import { destinationOf } from '../../../../core/level/game/destinations.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { isGoal } from '../../../../core/level/schema/roles.ts'
import type { Editor } from '../editor.ts'

/**
 * Renames an object that goals of its game arrive at, and has them follow, as one step. Gives undefined, having
 * done nothing, if none does.
 */
export function renameEntrance(editor: Editor, from: string, to: string): boolean | undefined {
  const { game, level: own } = editor
  if (!game) return undefined
  const [paths, levels] = [game.file.levels, game.listed.map((each) => each?.level)]
  const renamed = (path: string): string =>
    path === from
      ? to
      : path
          .split('/')
          .map((id) => (id === from ? to : id))
          .join('/')
  const arriving = levels.map((level, place) =>
    (level?.objects ?? []).flatMap(({ id, role }) => {
      const end = isGoal(role) ? destinationOf(paths, place, role) : undefined
      return end?.type === 'level' && levels[end.level] === own && end.at && renamed(end.at) !== end.at
        ? id
        : []
    }),
  )
  if (arriving.flat().length === 0) return undefined
  function follow(level: Level): Level {
    const goals = arriving[levels.indexOf(level)]
    const led =
      goals.length === 0
        ? level
        : updateObjects(level, goals, (goal) =>
            isGoal(goal.role)
              ? { ...goal, role: { ...goal.role, arriveAt: renamed(goal.role.arriveAt ?? '') } }
              : goal,
          )
    return level === own ? rename(led, 'object', from, to) : led
  }
  return game.edit(`Rename ${from}`, (file) => file, follow)
}
