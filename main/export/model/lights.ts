import { fromPose, IDENTITY, type Transform } from '../../../core/geometry/transform.ts'
import { SUN_LUX, type Lighting } from '../../../core/level/lighting.ts'
import { lightSchema, type Light } from '../../../core/level/schema/object.ts'
import type { Draft } from './draft.ts'
import { linearColour } from './paint.ts'

/** As the editor draws it. */
const BRIGHT_SHARE_OF_CONE = 0.6

/**
 * What each intensity is multiplied by. Godot takes it for an energy, which it multiplies by π, and dims a lamp
 * with the distance where glTF does so with its square. The two can agree at only one distance.
 */
const GODOT_AGREES_AT = 3
const SCALES = {
  candela: { lamp: 1, sun: 1 },
  godot: { lamp: 1 / (Math.PI * GODOT_AGREES_AT), sun: 1 / Math.PI },
}

export type LightUnits = keyof typeof SCALES

export function addLamp(draft: Draft, name: string, light: Light, units: LightUnits): number {
  const { type, color, intensity, range, angle } = lightSchema.parse(light)
  const outerConeAngle = (angle * Math.PI) / 180
  const spot =
    type === 'spot' ? { innerConeAngle: outerConeAngle * BRIGHT_SHARE_OF_CONE, outerConeAngle } : undefined
  return addLight(draft, `${name}_light`, IDENTITY, {
    type,
    color: linearColour(color),
    intensity: intensity * SCALES[units].lamp,
    range,
    spot,
  })
}

export function addSun(draft: Draft, lighting: Lighting, units: LightUnits): number {
  const { daylight, sunStrength, sunColor, sunHeight, sunBearing } = lighting
  const light = {
    type: 'directional',
    color: linearColour(sunColor),
    intensity: SUN_LUX * daylight * sunStrength * SCALES[units].sun,
  }
  return addLight(draft, 'Sun', fromPose({ rotation: [-sunHeight, 180 - sunBearing, 0] }), light)
}

function addLight(draft: Draft, name: string, transform: Transform, light: object): number {
  const extensions = draft.extend('KHR_lights_punctual', { light: draft.lights.push(light) - 1 })
  return draft.addNode(name, transform, { extensions })
}
