import { Group, MathUtils, PointLight, SpotLight, type Vector3 } from 'three'

export interface Lamp {
  type: 'point' | 'spot'
  color: string
  intensity: number
  range: number
  angle: number
  position: Vector3
  direction: Vector3
}

/** Every light costs every pixel, and a shader holds only so many. */
const MOST_LIT = { point: 10, spot: 4 }

/** Lights a scene with those of any number of lamps that are nearest the eye. */
export class Lamps extends Group {
  readonly #lights = { point: [] as PointLight[], spot: [] as SpotLight[] }

  /** Pass a lamp that is off with no intensity: a change in their number recompiles every shader. */
  shine(lamps: Lamp[], eye: Vector3): void {
    const remoteness = (lamp: Lamp): number =>
      lamp.intensity > 0 ? lamp.position.distanceTo(eye) - lamp.range / 2 : Number.MAX_VALUE
    for (const type of ['point', 'spot'] as const) {
      const nearest = lamps
        .filter((lamp) => lamp.type === type)
        .sort((a, b) => remoteness(a) - remoteness(b))
        .slice(0, MOST_LIT[type])
      const lights: (PointLight | SpotLight)[] = this.#lights[type]
      for (const spare of lights.splice(nearest.length)) spare.removeFromParent().dispose()
      nearest.forEach((lamp, index) => {
        const light = (lights[index] ??= type === 'point' ? new PointLight() : new SpotLight())
        if (!light.parent) this.add(light)
        aim(light, lamp)
      })
    }
  }
}

function aim(light: PointLight | SpotLight, lamp: Lamp): void {
  light.color.set(lamp.color)
  light.intensity = lamp.intensity
  light.distance = lamp.range
  light.position.copy(lamp.position)
  if (!(light instanceof SpotLight)) return
  light.angle = MathUtils.degToRad(lamp.angle)
  light.penumbra = 0.4
  light.target.position.copy(lamp.position).add(lamp.direction)
  light.target.updateMatrixWorld()
}
