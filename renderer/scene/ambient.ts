import { Color, DirectionalLight, Group, HemisphereLight } from 'three'
import type { Lighting } from '../../core/level/lighting.ts'

/** How much of the sky's light comes back up from the ground. */
const GROUND = new Color('#a8a098')

/** The light that casts no shadow, so that a roofed room can be read without a lamp in it. */
export class Ambient extends HemisphereLight {
  setLighting({ daylight, ambient, ambientColor }: Lighting): void {
    this.color.set(ambientColor)
    this.groundColor.copy(GROUND).multiply(this.color)
    this.intensity = 1.85 * daylight * ambient
  }
}

/** An even light for what is not part of a level's picture: markers, thumbnails and items in the hand. */
export class StudioLight extends Group {
  constructor() {
    super()
    const [key, fill] = [new DirectionalLight('#fff7ea', 1.45), new DirectionalLight('#dbe6ff', 0.5)]
    key.position.set(0.35, 1, 0.7)
    fill.position.set(-1, 0.1, -0.35)
    this.add(new HemisphereLight('#f2f6ff', '#9a948e', 1.9), key, fill)
  }
}
