import { InputError } from '../../../../core/level/input-error.ts'
import type { PlayEvent } from '../../../../core/play/events.ts'
import type { Game } from '../../../player/game.ts'
import { goesAnywhere } from '../../../player/hud-state.ts'
import type { Frame, Request } from '../../../player/protocol.ts'
import type { Editor } from '../../document/editor.ts'
import type { Origin } from './origin.ts'
import { Recording } from './recording.ts'
import { walk } from './walk-state.ts'

/** Adds a frame to the level's recording and log, and tells the designer what went wrong in it. */
export function recordFrame(
  editor: Editor,
  game: Game,
  origin: Origin | undefined,
  frame: Frame,
  cause: Request['type'],
): void {
  if (cause === 'load' || cause === 'restart') {
    walk.of(editor).setState({ recording: new Recording(game.logic, origin), preparing: false })
    editor.log.clear()
  }
  const { recording } = walk.of(editor).getState()
  if (!recording) return
  if (cause === 'swap-level' || cause === 'swap-scripts') recording.reloaded = true
  if (cause === 'swap-level') recording.logic = game.logic
  recording.add(frame)
  for (const event of frame.events) {
    if (event.type === 'log' || event.type === 'error')
      editor.log.append({ level: event.type, message: event.message, file: event.file, line: event.line })
    const warning = warningFor(event)
    // What goes wrong in every tick is told once.
    if (warning !== undefined && recording.warnings.size < recording.warnings.add(warning).size)
      editor.notify(warning, 'warning')
  }
}

function warningFor(event: PlayEvent): string | undefined {
  if (event.type === 'error') {
    const { file, line, message } = event
    return file === undefined
      ? message
      : new InputError(file, message, line === undefined ? undefined : { line }).message
  }
  if (event.type !== 'moved') return undefined
  if (goesAnywhere(event))
    return event.cause === 'stuck' ? 'The player got stuck, and was put back.' : undefined
  return `The player is ${event.cause === 'hazard' ? 'in a hazard' : 'stuck inside something'}, with nowhere else to go back to. Move the spawn.`
}
