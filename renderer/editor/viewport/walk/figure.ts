import { BoxGeometry, CapsuleGeometry, Group, Mesh, MeshLambertMaterial } from 'three'
import type { Player } from '../../../../core/level/schema/level.ts'
import { eyeHeightOf } from '../../../../core/play/sight.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { forInspection } from './strokes.ts'

/** The player's capsule at its true size, with its feet at the origin. It is see-through, to show what is under them. */
export class Figure extends Group {
  readonly #body = new Mesh(
    new CapsuleGeometry(),
    new MeshLambertMaterial({
      color: COLOURS.spawn,
      emissive: COLOURS.spawn,
      emissiveIntensity: 0.3,
      transparent: true,
      opacity: 0.55,
      depthWrite: false,
    }),
  )
  readonly #visor = new Mesh(new BoxGeometry(), new MeshLambertMaterial({ color: '#20242c' }))
  #fitted: Player | undefined

  constructor() {
    super()
    forInspection(this.add(this.#body, this.#visor), 4)
  }

  fit(player: Player): void {
    if (player.radius === this.#fitted?.radius && player.height === this.#fitted.height) return
    const { radius, height } = (this.#fitted = player)
    this.#body.geometry.dispose()
    this.#body.geometry = new CapsuleGeometry(radius, height - 2 * radius, 8, 20).translate(0, height / 2, 0)
    this.#visor.scale.set(radius, radius / 3.5, radius / 2)
    this.#visor.position.set(0, eyeHeightOf(player) - radius / 4, -0.7 * radius)
  }
}
