// Apart from the schema, which the exported player does without.

export interface Lighting {
  daylight: number
  sky: string
  horizon?: string
  clouds: number
  skyImage?: string
  skyTurn: number
  sunBearing: number
  sunHeight: number
  sunColor: string
  sunStrength: number
  ambientColor: string
  ambient: number
  shadows: boolean
  fog: number
  exposure: number
  bloom: number
  occlusion: number
}

export const DEFAULT_LIGHTING = {
  daylight: 1,
  sky: '#9db8d6',
  clouds: 0,
  skyTurn: 0,
  sunBearing: 153,
  sunHeight: 52,
  sunColor: '#fff7ea',
  sunStrength: 1,
  ambientColor: '#f2f6ff',
  ambient: 1,
  shadows: true,
  fog: 0,
  exposure: 0,
  bloom: 0.5,
  occlusion: 0.7,
} satisfies Lighting

/** The sun's light at a `daylight` and a `sunStrength` of 1. */
export const SUN_LUX = 1.45

export const LIGHTING_PRESETS = {
  day: {
    title: 'Day',
    lighting: {
      sky: '#4f8fe0',
      horizon: '#cfe2f3',
      clouds: 0.45,
      sunBearing: 115,
      sunHeight: 42,
      sunColor: '#fff0d6',
      sunStrength: 1.9,
      ambientColor: '#c9dcff',
      ambient: 0.65,
      fog: 500,
    },
  },
  dusk: {
    title: 'Dusk',
    lighting: {
      sky: '#35467f',
      horizon: '#e09a7c',
      clouds: 0.5,
      sunBearing: 245,
      sunHeight: 13,
      sunColor: '#ffab66',
      sunStrength: 3,
      ambientColor: '#a9b0ea',
      ambient: 0.55,
      fog: 350,
      bloom: 0.6,
    },
  },
  night: {
    title: 'Night',
    lighting: {
      sky: '#0e1830',
      horizon: '#2b3d5e',
      clouds: 0.3,
      sunBearing: 140,
      sunHeight: 32,
      sunColor: '#b4ccff',
      sunStrength: 0.55,
      ambientColor: '#93a9e0',
      ambient: 0.3,
      fog: 200,
      bloom: 0.7,
    },
  },
  indoors: {
    title: 'Indoors',
    lighting: {
      sky: '#8fb4e0',
      horizon: '#dfe3e6',
      clouds: 0.35,
      sunBearing: 160,
      sunHeight: 35,
      sunColor: '#ffe9c8',
      sunStrength: 2.2,
      ambientColor: '#f4ebe0',
      ambient: 0.5,
      fog: 300,
      occlusion: 1,
    },
  },
} satisfies Record<string, { title: string; lighting: Partial<Lighting> }>

export type LightingPreset = keyof typeof LIGHTING_PRESETS

export const LIGHTING_PRESET_NAMES = Object.keys(LIGHTING_PRESETS) as LightingPreset[]

const FIELDS = [...Object.keys(DEFAULT_LIGHTING), 'horizon', 'skyImage'] as (keyof Lighting)[]

/** A package from release 0.1.0 has only `daylight` and `sky`. */
export function fullLighting(lighting: Partial<Lighting> = {}): Lighting {
  return { ...DEFAULT_LIGHTING, ...lighting }
}

/** Fields that this version does not know stay. */
export function withLightingPreset(lighting: Partial<Lighting>, preset: LightingPreset): Partial<Lighting> {
  const unknown = Object.entries(lighting).filter(([key]) => !FIELDS.some((field) => field === key))
  return { ...LIGHTING_PRESETS[preset].lighting, ...Object.fromEntries(unknown) }
}

export function lightingPresetOf(lighting: Partial<Lighting>): LightingPreset | undefined {
  const own = fullLighting(lighting)
  return LIGHTING_PRESET_NAMES.find((name) => {
    const preset = fullLighting(LIGHTING_PRESETS[name].lighting)
    return FIELDS.every((field) => own[field] === preset[field])
  })
}
