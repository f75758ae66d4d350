import type { GameFile } from '../../../../core/level/game/schema.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { notify, windowNotices } from '../../../ui/notices.ts'
import { call, onBackendEvent } from '../../backend/client.ts'
import type { GameState, OpenGame } from '../../document/game/open-game.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { wantsReload } from './outside-changes.ts'

const TOPIC = 'game on disk'

/** Does for the game's own file what `followOutsideChanges` does for each level. */
export function followGameOnDisk(game: OpenGame): void {
  let latest: string[] | undefined
  /** The version that was last on disk. */
  let lastInStep: GameState['saved'] = 'never'

  async function reactTo(paths: string[], isGone = false): Promise<void> {
    if (game.state.saved !== 'never') lastInStep = game.state.saved
    windowNotices.withdraw(TOPIC)
    game.store.setState({ saved: paths.length === 0 ? lastInStep : 'never' })
    if (paths.length === 0) return
    if (isGone) {
      const message = `${paths[0]} has been deleted or moved. The game is still here: save it to write the file again.`
      return notify(message, 'error', { topic: TOPIC })
    }
    if (game.file !== lastInStep && !(await wantsReload(paths[0]))) return void (lastInStep = 'never')
    try {
      const read = await call('game.reload', { gameId: game.project.id })
      if (!(await replaceGameFile(game, 'Reload from disk', read))) return
      game.store.setState({ saved: game.file })
      notify(`Reloaded ${paths[0]}`)
    } catch (error) {
      const message = `The game changed on disk and cannot be reloaded. Yours is still here.\n${messageOf(error)}`
      notify(message, 'error', { topic: TOPIC })
    }
  }

  const stop = onBackendEvent('level-changed', ({ projectId, paths, isGone }) => {
    if (projectId !== game.project.id) return
    latest = paths
    inTurn(() => latest === paths && !game.closed.aborted && reactTo(paths, isGone))
  })
  game.store.subscribe(({ saved }, before) => {
    if (saved !== before.saved && saved !== 'never') windowNotices.withdraw(TOPIC)
  })
  // A level that could not be read is not watched, and is most likely mended in another program.
  window.addEventListener('focus', () => inTurn(() => game.closed.aborted || openListed(game, game.file)), {
    signal: game.closed,
  })
  game.closed.addEventListener('abort', () => {
    stop()
    windowNotices.withdraw(TOPIC)
  })
}

/** One step that can be undone. */
export async function replaceGameFile(game: OpenGame, label: string, file: GameFile): Promise<boolean> {
  await openListed(game, file)
  return game.edit(label, () => file)
}

async function openListed(game: OpenGame, { levels }: GameFile): Promise<void> {
  for (const path of levels) await game.openLevel(path)
}
