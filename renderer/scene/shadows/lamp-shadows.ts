import { MathUtils, Matrix4, Sphere, Vector3, type Box3, type WebGLRenderer } from 'three'
import { facesAgainst, type Lamp } from '../lamps.ts'
import { LAMP_MARGIN, LAMP_NEAR, type LightUniforms } from '../light-shader.ts'
import { Atlas } from './atlas.ts'
import type { Casters } from './casters.ts'
import { ShadowMap } from './shadow-map.ts'

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)]
/** The six ways that a lamp looks, in the order and with the axes that the shader expects. */
const SIDES = AXES.flatMap((axis, index) =>
  [1, -1].map((sign) => ({
    forward: axis.clone().multiplyScalar(sign),
    pose: new Matrix4().makeBasis(
      AXES[(index + 1) % 3].clone().multiplyScalar(-sign),
      AXES[(index + 2) % 3],
      axis.clone().multiplyScalar(-sign),
    ),
  })),
)
/** In degrees, from the middle of a side to past its corner. */
const SIDE_SPREAD = 58

/** The room for one lamp in the atlas. */
interface Slot {
  maps: ShadowMap[]
  lamp?: Lamp
  reach: Sphere
}

export class LampShadows {
  readonly #atlas: Atlas
  readonly #slots: Slot[]

  constructor(renderer: WebGLRenderer, size: number, lamps: number, uniforms: LightUniforms) {
    const columns = Math.ceil(Math.sqrt(6 * lamps))
    this.#atlas = new Atlas(renderer, size, columns, Math.ceil((6 * lamps) / columns))
    this.#slots = Array.from({ length: lamps }, () => ({
      maps: SIDES.map(() => new ShadowMap()),
      reach: new Sphere(),
    }))
    uniforms.lampShadows.value = this.#atlas.depth
    uniforms.lampAtlas.value.set(columns, this.#atlas.rows, this.#atlas.size)
  }

  get capacity(): number {
    return this.#slots.length
  }

  notice(change: Box3): void {
    for (const { reach, maps } of this.#slots)
      if (reach.intersectsBox(change)) for (const map of maps) map.notice(change)
  }

  /** Brings a lamp's shadows up to date, and gives their slot. It takes none from the others that shine. */
  update(lamp: Lamp, shining: { lamp: Lamp }[], casters: Casters): number {
    let index = this.#slots.findIndex((slot) => slot.lamp?.source === lamp.source)
    if (index < 0) index = this.#slots.findIndex((slot) => !slot.lamp)
    if (index < 0)
      index = this.#slots.findIndex((slot) => !shining.some((each) => each.lamp.source === slot.lamp?.source))
    const slot = this.#slots[index]
    if (slot.lamp?.source !== lamp.source || !slot.lamp.position.equals(lamp.position)) this.#aim(slot, lamp)
    slot.lamp = lamp
    slot.maps.forEach((map, side) => {
      if (map.stale.length > 0 && shinesTowards(lamp, SIDES[side].forward))
        this.#atlas.refresh(6 * index + side, map, casters, (caster) => facesAgainst(lamp, caster))
    })
    return index
  }

  dispose(): void {
    this.#atlas.dispose()
  }

  #aim({ maps, reach }: Slot, { position, source }: Lamp): void {
    const edge = LAMP_NEAR / (1 - (2 * LAMP_MARGIN) / this.#atlas.size)
    const projection = new Matrix4().makePerspective(
      -edge,
      edge,
      edge,
      -edge,
      LAMP_NEAR,
      source.range + 2 * LAMP_NEAR,
    )
    reach.set(position, source.range)
    maps.forEach((map, side) => map.aim(SIDES[side].pose.clone().setPosition(position), projection))
  }
}

function shinesTowards({ source, direction }: Lamp, way: Vector3): boolean {
  return source.type === 'point' || MathUtils.radToDeg(direction.angleTo(way)) < source.angle + SIDE_SPREAD
}
