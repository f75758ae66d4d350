import { Ray, Vector3 } from 'three'
import { InputError } from '../../../../core/level/input-error.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { bakeLevel } from '../../../../core/play/bake.ts'
import type { Stance } from '../../../../core/play/baked.ts'
import type { PlayEvent } from '../../../../core/play/events.ts'
import { hashOf } from '../../../../core/play/hash.ts'
import { eyeHeightOf } from '../../../../core/play/sight.ts'
import { projectFileUrl } from '../../backend/assets.ts'
import { Game, type GameOptions } from '../../../player/game.ts'
import { goesAnywhere } from '../../../player/hud-state.ts'
import type { Frame, Request } from '../../../player/protocol.ts'
import { currentLevel, useEditor } from '../../document/editor.ts'
import { invertLook, mouseSpeed } from '../../workbench/preferences.ts'
import { loadCollider } from '../../document/solids.ts'
import { notify, reportError } from '../../../ui/notices.ts'
import { theViewport } from '../../viewport/the-viewport.ts'
import { cancelTool } from '../../viewport/tool-host.ts'
import { sceneOf } from './level-scene.ts'
import { Recording } from './recording.ts'
import { followChanges } from './reloading.ts'
import { logWalk } from './walk-log.ts'
import { hasWalked, playSounds, useWalk } from './walk-state.ts'

type Beginning = Pick<GameOptions, 'start' | 'replay'>

let current: AbortController | undefined

/** Walks the open level as it is now, saved or not. A walk that is under way ends first. */
export async function startWalk(beginning: Beginning = {}): Promise<void> {
  const signal = beginTurn()
  cancelTool()
  const { document } = useEditor.getState()
  const baked = await bakeLevel(document, loadCollider).catch((error: unknown) => {
    if (!signal.aborted) stopWalk()
    throw error
  })
  if (signal.aborted) return
  const lost = !baked.logic.spawn && !beginning.start && !beginning.replay
  if (lost) notify('This level has no spawn yet, so the walk starts from the camera.')
  const start = lost ? stanceAtCamera() : beginning.start

  const viewport = theViewport()
  useEditor.setState({ mode: 'walking' })
  const game: Game = new Game({
    baked,
    start,
    replay: beginning.replay,
    inspecting: true,
    surface: viewport.canvas,
    scene: sceneOf(viewport.level),
    sound: { load: loadSound, volume: () => Number(playSounds.get()), failed: soundFailed },
    look: () => ({ speed: mouseSpeed.get(), invert: invertLook.get() }),
    onFrame: (frame, cause) => record(game, frame, cause),
    redraw: viewport.redraw,
    onEscape: stopWalk,
    onFailure(error) {
      stopWalk()
      logWalk({ type: 'error', message: error.message, tick: game.latest?.tick ?? 0 })
      reportError(error)
    },
  })
  useWalk.setState({ game, recording: undefined })
  followChanges(game, document, signal)
  hasWalked.set(true)
}

/** Ends whatever walk or tracing is under way, and gives the signal that will end the next. */
export function beginTurn(): AbortSignal {
  stopWalk()
  current = new AbortController()
  useWalk.setState({ preparing: true, cursor: undefined })
  return current.signal
}

export function stopWalk(): void {
  const { game, recording } = useWalk.getState()
  current?.abort()
  game?.close()
  if (game && recording) recording.result = { replay: game.recording(), hash: hashOf(game.snapshot) }
  useWalk.setState({ game: undefined, preparing: false })
  if (useEditor.getState().mode === 'walking') useEditor.setState({ mode: 'editing' })
}

/** On the floor under the camera or, with none there, at what it is looking at. */
export function stanceAtCamera(): Stance {
  const viewport = theViewport()
  const { eye, yaw, straight } = viewport.rig
  const player = playerOf(currentLevel())
  const below = straight ? undefined : viewport.pickSurface(new Ray(eye.clone(), new Vector3(0, -1, 0)))
  const ground = below ?? viewport.pickSurface(viewport.rayAt(viewport.size.x / 2, viewport.size.y / 2))
  if (!ground) return { position: [eye.x, eye.y - eyeHeightOf(player), eye.z], yaw }
  // Backed off towards the camera, since what it looks at may be a wall.
  const back = below ? new Vector3() : viewport.rig.forward.setY(0).multiplyScalar(-2 * player.radius)
  return { position: ground.point.clone().add(back).toArray(), yaw }
}

function record(game: Game, frame: Frame, cause: Request['type']): void {
  if (cause === 'load' || cause === 'restart') {
    useWalk.setState({ recording: new Recording(game.logic), preparing: false })
    logWalk({ type: 'start' })
  }
  const { recording } = useWalk.getState()
  if (!recording) return
  if (cause === 'swap-level' || cause === 'swap-scripts') recording.reloaded = true
  if (cause === 'swap-level') recording.logic = game.logic
  recording.add(frame)
  for (const event of frame.events) {
    if (event.type === 'log' || event.type === 'error') logWalk({ ...event, tick: frame.tick })
    const warning = warningFor(event)
    // What goes wrong in every tick is told once.
    if (warning !== undefined && recording.warnings.size < recording.warnings.add(warning).size)
      notify(warning, 'warning')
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

async function loadSound(source: string): Promise<ArrayBuffer> {
  const response = await fetch(projectFileUrl(useEditor.getState().project?.id ?? '', source))
  return response.arrayBuffer()
}

function soundFailed(source: string): void {
  notify(`${source}: this sound is missing, or is not in a format that can be played.`, 'warning')
}
