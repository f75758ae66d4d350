import { MathUtils, Ray, Vector3 } from 'three'
import { inPosture } from '../../../../../core/play/posture.ts'
import { SceneDriver } from '../../../../player/game-scene.ts'
import type { Game } from '../../../../player/game.ts'
import { createEyeCamera } from '../../../../scene/level-scene.ts'
import { LAYERS } from '../../../viewport/layers.ts'
import { showVolumes } from '../../../viewport/view-settings.ts'
import type { Viewport } from '../../../viewport/viewport.ts'
import { inspectedFrame, thirdPerson, walk } from '../../../viewport/walk/walk-state.ts'
import { Figure } from '../../../viewport/walk/figure.ts'

/** The third-person camera: how far behind, in the player's heights, and how much further down it looks, in degrees. */
const BOOM = 2
const TILT = 18
/** It keeps this far from a wall behind it, in metres, and takes about these seconds to back out again. */
const CLEARANCE = 0.2
const BOOM_EASE = 0.25

/** Shows a walk through the player's eyes or from behind, and afterwards the tick under the timeline's cursor. */
export function showWalk(viewport: Viewport): void {
  const { editor } = viewport
  const camera = createEyeCamera()
  const figure = new Figure()
  const scrubbed = new SceneDriver(viewport.level)
  let boom = Infinity
  viewport.scene.add(figure)

  walk.of(editor).subscribe(({ game, cursor }, before) => {
    if (cursor === undefined) scrubbed.reset()
    if (game !== before.game) {
      camera.position.copy(viewport.rig.eye)
      camera.quaternion.copy(viewport.rig.orientation)
      viewport.lookThrough(game && camera)
    }
    viewport.redraw()
  })

  viewport.redrawOn(thirdPerson)

  function follow(game: Game, seconds: number): void {
    const moment = game.draw(camera, seconds)
    const behind = thirdPerson.get()
    camera.layers.enable(LAYERS.inspection)
    if (behind && showVolumes.get()) camera.layers.enable(LAYERS.volumes)
    else camera.layers.disable(LAYERS.volumes)
    figure.visible = behind && moment !== undefined
    if (moment && behind) {
      figure.fit(inPosture(game.logic.player, moment.crouching))
      figure.position.copy(moment.feet)
      figure.rotation.y = camera.rotation.y
      pullBack(game.logic.player.height, seconds)
    }
    camera.updateMatrixWorld()
  }

  function pullBack(height: number, seconds: number): void {
    camera.position.y -= height / 4
    camera.rotation.x = Math.max(-Math.PI / 2, camera.rotation.x - MathUtils.degToRad(TILT))
    const back = new Ray(camera.position.clone(), new Vector3(0, 0, 1).applyEuler(camera.rotation))
    const wall = viewport.pickSurface(back)?.point.distanceTo(back.origin) ?? Infinity
    const room = MathUtils.clamp(wall - CLEARANCE, 0, BOOM * height)
    boom = boom < room ? MathUtils.damp(boom, room, 1 / BOOM_EASE, seconds) : room
    if (room - boom > 1e-3) viewport.redraw()
    back.at(boom, camera.position)
  }

  viewport.beforeDraw((seconds) => {
    const { game, recording } = walk.of(editor).getState()
    if (game) return follow(game, seconds)
    const frame = inspectedFrame(editor)
    figure.visible = frame !== undefined
    if (!frame || !recording) return
    const { logic } = recording
    figure.fit(inPosture(logic.player, frame.crouching))
    figure.position.fromArray(frame.feet)
    figure.rotation.y = MathUtils.degToRad(frame.yaw)
    // A frame from before the level was changed on the way may not fit it.
    const { things, movers } = frame.arrangement
    if (things.length === logic.things.length && movers.length === logic.tracks.length)
      scrubbed.arrange(logic, frame.arrangement)
  })
}
