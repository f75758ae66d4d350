import { MathUtils } from 'three'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { eyeHeightOf } from '../../../../core/play/sight.ts'
import { clockText, ticksIn, TICKS_PER_SECOND } from '../../../../core/play/ticks.ts'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import type { Visit } from '../../../../core/playtest/playtest.ts'
import { Trail } from '../../../../core/playtest/trail.ts'
import type { TryPlaytestJob } from '../../../../main/jobs/kinds/try-playtest.ts'
import { createEyeCamera } from '../../../scene/level-scene.ts'
import { runJob } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import { playableDocument } from '../../document/game/in-game.ts'
import { levelStore } from '../../document/per-level.ts'
import { flyTo } from '../../viewport/framing.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { Figure } from '../../viewport/walk/figure.ts'
import { startOfLevel } from '../../viewport/walk/origin.ts'
import { startWalk } from '../../viewport/walk/walking.ts'
import { withProgress } from '../../workbench/files/with-progress.tsx'
import { playtests } from './playtests.ts'
import { playerName } from './words.ts'

/** A moment is watched from this long before it. */
const LEAD_IN = ticksIn(5)
/** In seconds. A window that was hidden or held up goes on where it was. */
const LONGEST_FRAME = 0.5

/** A visit that is shown by its trail alone, since its inputs cannot be played. */
export interface Watched {
  name: string
  visit: Visit
  trail: Trail
  /** Why it is not played in full. */
  reason: string
}

interface WatchState {
  watched?: Watched
  tick: number
  speed: number
  isPaused: boolean
  throughEyes: boolean
}

export const watching = levelStore<WatchState>({ tick: 0, speed: 1, isPaused: false, throughEyes: false })

/** Replays one of a player's visits in the game itself if it still goes the same, or else follows its trail. */
export async function watchVisit(
  editor: Editor,
  player: PlayerSummary,
  place: number,
  tick = 0,
): Promise<void> {
  const { file } = player
  const { attempt, number } = player.visits[place]
  const input = { projectId: editor.project.id, document: playableDocument(editor), file, attempt, number }
  const { visit, replay, alike } = await withProgress(`Opening ${playerName(file)}`, (options) =>
    runJob<TryPlaytestJob>('try-playtest', input, options),
  )
  if (editor.hidden.aborted) return
  const from = Math.max(0, tick - LEAD_IN)
  if (replay) {
    const start = startOfLevel(editor)
    return startWalk(editor, {
      replay: { replay, skip: from },
      origin: start && { ...start, carried: visit.carried },
    })
  }
  const reason =
    alike === undefined
      ? 'Its inputs were not kept, as it went on from a saved game or was very long.'
      : `From ${clockText(alike)} on, its inputs no longer play the same in this level.`
  const watched = { name: playerName(file), visit, trail: new Trail(visit), reason }
  playtests.of(editor).setState({ chosen: file })
  watching.of(editor).setState({ watched, tick: from, isPaused: false, throughEyes: true })
}

export function stopWatching(editor: Editor): void {
  watching.of(editor).setState({ watched: undefined, throughEyes: false })
}

/** From outside, the camera is the designer's again, and starts with the player in sight. */
export function setThroughEyes(editor: Editor, throughEyes: boolean): void {
  const { watched, tick } = watching.of(editor).getState()
  watching.of(editor).setState({ throughEyes })
  if (watched && !throughEyes) flyTo(editor, watched.trail.poseAt(tick).feet)
}

/** Moves the view, or a figure, along the trail that is being watched. */
export function showWatched(viewport: Viewport): void {
  const { editor } = viewport
  const store = watching.of(editor)
  const camera = createEyeCamera()
  const figure = new Figure()
  viewport.scene.add(figure)
  viewport.redrawOn(store)
  store.subscribe(({ throughEyes }, before) => {
    if (throughEyes !== before.throughEyes) viewport.lookThrough(throughEyes ? camera : undefined)
  })
  editor.subscribe(({ mode, isShown }, before) => {
    if (mode !== before.mode || isShown !== before.isShown) stopWatching(editor)
  })
  // Tools and the camera's controls work from the designer's own view.
  for (const type of ['pointerdown', 'wheel'])
    viewport.canvas.addEventListener(
      type,
      (event) => {
        if (!store.getState().throughEyes) return
        event.stopImmediatePropagation()
        setThroughEyes(editor, false)
      },
      { capture: true, passive: true },
    )

  viewport.beforeDraw((seconds) => {
    const { watched, tick: last, speed, isPaused, throughEyes } = store.getState()
    figure.visible = watched !== undefined && !throughEyes
    if (!watched) return
    const passed = Math.min(seconds, LONGEST_FRAME)
    const tick = isPaused ? last : Math.min(watched.visit.ticks, last + passed * speed * TICKS_PER_SECOND)
    if (!isPaused) store.setState({ tick, isPaused: tick === watched.visit.ticks })
    const { feet, yaw, pitch } = watched.trail.poseAt(tick)
    const player = playerOf(editor.level)
    figure.fit(player)
    figure.position.fromArray(feet)
    figure.rotation.y = MathUtils.degToRad(yaw)
    camera.position.fromArray(feet).y += eyeHeightOf(player)
    camera.rotation.set(MathUtils.degToRad(pitch), figure.rotation.y, 0, 'YXZ')
    camera.updateMatrixWorld()
  })
}
