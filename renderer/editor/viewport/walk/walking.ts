import { Ray, Vector3 } from 'three'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { bakeLevel } from '../../../../core/play/bake.ts'
import type { BakedLevel, Stance } from '../../../../core/play/baked.ts'
import { hashOf } from '../../../../core/play/hash.ts'
import type { Replay } from '../../../../core/play/replay.ts'
import { eyeHeightOf } from '../../../../core/play/sight.ts'
import { Game, type GameOptions, type Passage } from '../../../player/game.ts'
import { reportError } from '../../../ui/notices.ts'
import { projectFileUrl } from '../../backend/assets.ts'
import type { Editor } from '../../document/editor.ts'
import { playableDocument, readableLevel } from '../../document/game/in-game.ts'
import { perLevel } from '../../document/per-level.ts'
import { showLevel } from '../../workbench/open-level.ts'
import { invertLook, mouseSpeed } from '../../workbench/preferences.ts'
import { viewportOf } from '../level-viewport.ts'
import { cancelTool } from '../tools/tool-host.ts'
import { startOfGame, startOfLevel, type Origin } from './origin.ts'
import { recordFrame } from './record-frame.ts'
import type { Recording } from './recording.ts'
import { followChanges } from './reloading.ts'
import { traceReplay, type Stay } from './trace-replay.ts'
import { hasWalked, playSounds, walk } from './walk-state.ts'

interface Beginning extends Pick<GameOptions, 'start' | 'replay'> {
  /** By default, the level that is given. */
  origin?: Origin
}

/** The part of a walk that is in one level. */
interface Leg extends Beginning, Partial<Passage> {
  replaySpeed?: number
  isTakenOver?: boolean
}

interface Turn {
  /** Ends the walk or tracing that is under way. */
  current?: AbortController
  /** The replay that it began as, and the recording of all of that, if there is one. */
  watched?: { replay: Replay; origin?: Origin; whole?: Recording }
}

const turnOf = perLevel((editor): Turn => {
  editor.whileShown((hidden) => hidden.addEventListener('abort', () => stopWalk(editor)))
  return {}
})

/** Walks the open level as it is now, saved or not. A walk that is under way ends first. */
export async function startWalk(editor: Editor, beginning: Beginning = {}): Promise<void> {
  const { origin = startOfLevel(editor) } = beginning
  return walkLeg(levelAt(editor, origin, origin?.level), { ...beginning, origin })
}

/** The level has the window from here on, and hands it to the next when the player leaves. */
async function walkLeg(editor: Editor, leg: Leg): Promise<void> {
  const { origin, saved, played } = leg
  showLevel(editor)
  const signal = beginTurn(editor)
  const { recording: earlier } = walk.of(editor).getState()
  cancelTool(editor)
  // Keys that are still held from the last level are no shortcuts.
  if (saved) editor.store.setState({ mode: 'walking' })
  const { document } = editor.state
  const baked = await bake(editor).catch((error: unknown) => {
    if (!signal.aborted) stopWalk(editor)
    throw error
  })
  const viewport = viewportOf(editor)
  while (!viewport.canvas.isConnected && !signal.aborted) await new Promise(requestAnimationFrame)
  if (signal.aborted) return
  const lost = !baked.logic.spawn && !leg.start && !leg.replay && !saved
  if (lost) editor.notify('This level has no spawn yet, so the walk starts from the camera.')
  const start = lost ? stanceAtCamera(editor) : leg.start

  function onLeave(passage: Passage): void {
    const { driver, replaySpeed } = game.hud
    // A replay that was taken over has nothing more to play, but keeps its start and its player.
    const replay = leg.replay && driver === 'player' ? { replay: passage.played } : leg.replay
    const next = { ...passage, origin, start, replay, replaySpeed, isTakenOver: driver === 'player' }
    // A restart leaves for the first level, and is no step of the walk.
    if (passage.saved.current.tick > 0) walk.of(editor).getState().recording?.markLeaving()
    stopWalk(editor)
    const goOn = async (): Promise<void> => walkLeg(levelAt(editor, origin, passage.saved.level), next)
    goOn().catch(reportError)
  }

  editor.store.setState({ mode: 'walking' })
  let askedAt: unknown
  const game: Game = new Game({
    baked,
    name: editor.game?.name,
    start,
    replay: leg.replay,
    campaign: origin && { ...origin, onLeave },
    saved,
    played,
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
    onFrame: (frame, cause) => recordFrame(editor, game, origin, frame, cause),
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
  if (leg.isTakenOver) game.intend('take-over')
  game.setReplaySpeed(leg.replaySpeed ?? 1)
  walk.of(editor).setState({ game, recording: undefined })
  const replay = leg.replay?.replay
  turnOf(editor).watched = replay && {
    replay,
    origin,
    whole: earlier?.result?.replay === replay ? earlier : undefined,
  }
  followChanges(editor, game, document, signal)
  hasWalked.set(true)
}

/**
 * Plays a replay in the viewport, from a tick if one is given. In a game it runs from the start of that, unless it
 * has another origin. The designer can take over at any moment.
 */
export function watchReplay(
  editor: Editor,
  replay: Replay,
  fromTick = 0,
  origin = startOfGame(editor),
): Promise<void> {
  return startWalk(editor, { replay: { replay, skip: fromTick }, origin })
}

function bake(editor: Editor): Promise<BakedLevel> {
  return bakeLevel(playableDocument(editor), editor.solids.loadCollider)
}

/** Throws if it cannot be read. */
function levelAt(editor: Editor, origin: Origin | undefined, level = 0): Editor {
  return editor.game && origin ? readableLevel(editor.game, origin.paths[level]) : editor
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
  const { replay, origin, whole } = watched
  const tick = game?.latest?.tick ?? 0
  const show = (recording?: Recording): void =>
    walk.of(editor).setState({ recording, cursor: recording && Math.min(tick, recording.lastTick) })
  const isHere = ({ level, recording }: Stay): boolean =>
    levelAt(editor, origin, level) === editor && recording.firstTick <= tick
  if (whole?.has(tick)) show(whole)
  else
    traceStays(editor, replay, origin).then(
      (stays) => show(stays.findLast(isHere)?.recording),
      editor.reportError,
    )
}

/**
 * Runs a replay at once, as if it had been walked. Each level that it passes through gets its last stay there for
 * its timeline, and the one that it ends in gets the window.
 */
export async function traceWalk(
  editor: Editor,
  replay: Replay,
): Promise<{ editor: Editor; recording: Recording }> {
  const origin = startOfGame(editor)
  const stays = await traceStays(editor, replay, origin)
  const traced = stays.map(({ level, recording }) => ({ editor: levelAt(editor, origin, level), recording }))
  for (const stay of traced) walk.of(stay.editor).setState({ recording: stay.recording, cursor: undefined })
  const last = traced[traced.length - 1]
  showLevel(last.editor)
  return last
}

/** Each stay of a replay in this level. It leaves the walk and the timeline alone, and its worker lasts until the signal. */
export async function recordingsOf(
  editor: Editor,
  replay: Replay,
  signal: AbortSignal,
): Promise<Recording[]> {
  const origin = startOfGame(editor)
  const stays = await traceReplay((level) => bake(levelAt(editor, origin, level)), replay, origin, signal)
  return stays.flatMap(({ level, recording }) => (levelAt(editor, origin, level) === editor ? recording : []))
}

async function traceStays(editor: Editor, replay: Replay, origin: Origin | undefined): Promise<Stay[]> {
  const signal = beginTurn(editor)
  try {
    return await traceReplay((level) => bake(levelAt(editor, origin, level)), replay, origin, signal)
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

async function loadSound(editor: Editor, source: string): Promise<ArrayBuffer> {
  const response = await fetch(projectFileUrl(editor.project.id, source))
  return response.arrayBuffer()
}

function soundFailed(editor: Editor, source: string): void {
  editor.notify(`${source}: this sound is missing, or is not in a format that can be played.`, 'warning')
}
