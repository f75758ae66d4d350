/** Of what has no material. */
export const PLAIN_COLOUR = '#b9bcc2'

export interface Preset {
  /** Its images are nearly grey, so this is all its colour, and any other can take its place. */
  colour: string
  /** The width that one copy of its images covers, in metres. */
  tile: number
  metalness?: number
}

/** The built-in materials. Their images are in `resources/materials`, and `npm run materials` draws them. */
export const PRESETS = {
  stone: { colour: '#cfc4ae', tile: 3 },
  brick: { colour: '#bb8570', tile: 2 },
  plaster: { colour: '#ece4d4', tile: 2 },
  concrete: { colour: '#bdbcb8', tile: 4 },
  planks: { colour: '#bd9b78', tile: 2 },
  wood: { colour: '#a58263', tile: 1 },
  tiles: { colour: '#dfe6e4', tile: 2 },
  cobbles: { colour: '#b0aaa0', tile: 2 },
  slates: { colour: '#868d97', tile: 2 },
  metal: { colour: '#aab3bd', tile: 2, metalness: 0.3 },
  rock: { colour: '#b3ada4', tile: 4 },
  grass: { colour: '#8aa368', tile: 2 },
} satisfies Record<string, Preset>

export type PresetName = keyof typeof PRESETS
export const PRESET_NAMES = Object.keys(PRESETS) as [PresetName, ...PresetName[]]

export const MAP_KINDS = ['colour', 'normal', 'roughness'] as const
export type MapKind = (typeof MAP_KINDS)[number]

export function presetFile(name: PresetName, kind: MapKind | 'swatch'): string {
  return `${name}-${kind}.jpg`
}
