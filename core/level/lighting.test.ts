import { expect, test } from 'vitest'
import { fullLighting, LIGHTING_PRESET_NAMES, lightingPresetOf, withLightingPreset } from './lighting.ts'
import { lightingSchema } from './schema/lighting.ts'

test('a released level keeps its values, in the editor as in a package, and gets shadows but no fog', () => {
  const stored = { daylight: 0.5, sky: '#33456b' }
  expect(lightingSchema.parse(stored)).toEqual(fullLighting(stored))
  expect(fullLighting(stored)).toMatchObject({ ...stored, shadows: true, fog: 0, exposure: 0 })
})

test.each(LIGHTING_PRESET_NAMES)(
  '%s replaces all that was set, and is known again until it is changed',
  (preset) => {
    const lighting = withLightingPreset({ daylight: 0, skyImage: 'sky.png' }, preset)
    expect(lightingPresetOf(lightingSchema.parse(lighting))).toBe(preset)
    expect(lightingPresetOf({ ...lighting, exposure: 1 })).toBeUndefined()
  },
)
