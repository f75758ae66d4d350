import { Ray, Vector3 } from 'three'
import { InputError } from '../../../../core/level/input-error.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { bakeLevel } from '../../../../core/play/bake.ts'
import type { Stance } from '../../../../core/play/baked.ts'
import type { PlayEvent } from '../../../../core/play/events.ts'
import { hashOf } from '../../../../core/play/hash.ts'
import type { Replay } from '../../../../core/play/replay.ts'
import { eyeHeightOf } from '../../../../core/play/sight.ts'
import { Game, type GameOptions } from '../../../player/game.ts'
import { goesAnywhere } from '../../../player/hud-state.ts'
import type { Frame, Request } from '../../../player/protocol.ts'
import { projectFileUrl } from '../../backend/assets.ts'
import type { Editor } from '../../document/editor.ts'
import { perLevel } from '../../document/per-level.ts'
import { invertLook, mouseSpeed } from '../../workbench/preferences.ts'
import { viewportOf } from '../level-viewport.ts'
import { cancelTool } from '../tools/tool-host.ts'
import { Recording } from './recording.ts'
import { followChanges } from './reloading.ts'
import { traceReplay } from './trace-replay.ts'
import { hasWalked, playSounds, walk } from './walk-state.ts'

type Beginning = Pick<GameOptions, 'start' | 'replay'>

interface Turn {
  /** Ends the walk or tracing that is under way. */
  current?: AbortController
  /** The replay that it began as, and the recording of all of that, if there is one. */
  watched?: { replay: Replay; whole?: Recording }
}

const turnOf = perLevel((editor): Turn => {
  editor.whileShown((hidden) => hidden.addEventListener('abort', () => stopWalk(editor)))
  return {}
})

/** Walks the open level as it is now, saved or not. A walk that is under way ends first. */
export async function startWalk(editor: Editor, beginning: Beginning = {}): Promise<void> {
  const signal = beginTurn(editor)
  const { recording: earlier } = walk.of(editor).getState()
  cancelTool(editor)
  const { document } = editor.state
  const baked = await bakeLevel(document, editor.solids.loadCollider).catch((error: unknown) => {
    if (!signal.aborted) stopWalk(editor)
    throw error
  })
  if (signal.aborted) return
  const lost = !baked.logic.spawn && !beginning.start && !beginning.replay
  if (lost) editor.notify('This level has no spawn yet, so the walk starts from the camera.')
  const start = lost ? stanceAtCamera(editor) : beginning.start

  const viewport = viewportOf(editor)
  editor.store.setState({ mode: 'walking' })
  let askedAt: unknown
  const game: Game = new Game({
    baked,
    start,
    replay: beginning.replay,
    inspecting: true,
    surface: viewport.canvas,
    scene: viewport.level,
    sound: {
      load: (source) => loadSound(editor, source),
      volume: () => Number(playSounds.get()),
      failed: (source) => soundFailed(editor, source),
    },
    pictureUrl: (path) => projectFileUrl(editor.project.id, path, viewport.level.versionOf(path)),
    look: () => ({ speed: mouseSpeed.get(), invert: invertLook.get() }),
    onFrame: (frame, cause) => record(editor, game, frame, cause),
    redraw: viewport.redraw,
    onEscape() {
      const { dialogue } = game.hud.status
      if (!dialogue || dialogue === askedAt || game.hud.driver !== 'player') return leaveWalk(editor)
      askedAt = dialogue
      editor.notify('This dialogue waits for an answer. Press Esc again to end the walk.')
    },
    onFailure(error) {
      stopWalk(editor)
      editor.log.append({ level: 'error', message: error.message })
      editor.reportError(error)
    },
  })
  walk.of(editor).setState({ game, recording: undefined })
  const replay = beginning.replay?.replay
  turnOf(editor).watched = replay && {
    replay,
    whole: earlier?.result?.replay === replay ? earlier : undefined,
  }
  followChanges(editor, game, document, signal)
  hasWalked.set(true)
}

/** Plays a replay in the viewport, from a tick if one is given. The designer can take over at any moment. */
export function watchReplay(editor: Editor, replay: Replay, fromTick = 0): Promise<void> {
  return startWalk(editor, { replay: { replay, skip: fromTick } })
}

/** Ends whatever walk or tracing is under way, and gives the signal that will end the next. */
function beginTurn(editor: Editor): AbortSignal {
  stopWalk(editor)
  const { signal } = (turnOf(editor).current = new AbortController())
  walk.of(editor).setState({ preparing: true, cursor: undefined })
  return signal
}

/** Back to editing. A replay that was only being watched is left whole in the timeline, at the tick that it reached. */
export function leaveWalk(editor: Editor): void {
  const { game } = walk.of(editor).getState()
  // When a replay is said to have ended, its last frames may still be on their way.
  const watched =
    game && game.hud.driver !== 'player' && !game.hud.status.won ? turnOf(editor).watched : undefined
  stopWalk(editor)
  if (!watched) return
  const show = (recording: Recording): void =>
    walk.of(editor).setState({ recording, cursor: Math.min(game?.latest?.tick ?? 0, recording.lastTick) })
  if (watched.whole) show(watched.whole)
  else traceWalk(editor, watched.replay).then(show, editor.reportError)
}

/** Runs a replay at once, and gives it as if it had been walked. */
export async function traceWalk(editor: Editor, replay: Replay): Promise<Recording> {
  const signal = beginTurn(editor)
  try {
    return await traceReplay(await bakeLevel(editor.document, editor.solids.loadCollider), replay, signal)
  } finally {
    if (!signal.aborted) stopWalk(editor)
  }
}

export function stopWalk(editor: Editor): void {
  const { game, recording } = walk.of(editor).getState()
  turnOf(editor).current?.abort()
  game?.close()
  if (game && recording) recording.result = { replay: game.recording(), hash: hashOf(game.snapshot) }
  walk.of(editor).setState({ game: undefined, preparing: false })
  if (editor.state.mode === 'walking') editor.store.setState({ mode: 'editing' })
}

/** On the floor under the camera or, with none there, at what it is looking at. */
export function stanceAtCamera(editor: Editor): Stance {
  const viewport = viewportOf(editor)
  const { eye, yaw, straight } = viewport.rig
  const player = playerOf(editor.level)
  const below = straight ? undefined : viewport.pickSurface(new Ray(eye.clone(), new Vector3(0, -1, 0)))
  const ground = below ?? viewport.pickSurface(viewport.rayAt(viewport.size.x / 2, viewport.size.y / 2))
  if (!ground) return { position: [eye.x, eye.y - eyeHeightOf(player), eye.z], yaw }
  // Backed off towards the camera, since what it looks at may be a wall.
  const back = below ? new Vector3() : viewport.rig.forward.setY(0).multiplyScalar(-2 * player.radius)
  return { position: ground.point.clone().add(back).toArray(), yaw }
}

function record(editor: Editor, game: Game, frame: Frame, cause: Request['type']): void {
  if (cause === 'load' || cause === 'restart') {
    walk.of(editor).setState({ recording: new Recording(game.logic), preparing: false })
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

async function loadSound(editor: Editor, source: string): Promise<ArrayBuffer> {
  const response = await fetch(projectFileUrl(editor.project.id, source))
  return response.arrayBuffer()
}

function soundFailed(editor: Editor, source: string): void {
  editor.notify(`${source}: this sound is missing, or is not in a format that can be played.`, 'warning')
}
