import { materialSchema, type Material } from '../schema/material.ts'
import { MAP_KINDS, PLAIN_COLOUR, presetFile, PRESETS, type MapKind, type Preset } from './presets.ts'

const USUAL_TILE = 2

/** An image in the project or, if it is built in, in `resources/materials`. */
export interface MapFile {
  path: string
  isBuiltIn: boolean
}

/** A material with its defaults and its preset worked out. The editor and the export both start from this. */
export interface Paint {
  colour: string
  grid: boolean
  glow: number
  roughness: number
  metalness: number
  maps: Partial<Record<MapKind, MapFile>>
  /** How its maps are laid on a surface. It is absent where there are none. */
  tiling?: Tiling
}

export interface Tiling {
  /** In metres. */
  tile: number
  /** In degrees, anticlockwise. */
  turn: number
  align: 'world' | 'object'
}

/** `canShow` leaves out the images that cannot be had. */
export function paintOf(material: Material = {}, canShow: (file: MapFile) => boolean = () => true): Paint {
  const full = materialSchema.parse(material)
  const preset: Preset | undefined = full.preset && PRESETS[full.preset]
  const own = { colour: full.texture, normal: full.normalMap, roughness: full.roughnessMap }
  const maps: Paint['maps'] = {}
  for (const kind of MAP_KINDS) {
    const path = own[kind] || (full.preset && presetFile(full.preset, kind))
    const file = path ? { path, isBuiltIn: !own[kind] } : undefined
    if (file && canShow(file)) maps[kind] = file
  }
  const { tile = preset?.tile ?? USUAL_TILE, turn, align = preset ? 'world' : 'object' } = full
  return {
    colour: full.color ?? (maps.colour?.isBuiltIn === false ? '#ffffff' : (preset?.colour ?? PLAIN_COLOUR)),
    grid: full.grid && !maps.colour,
    glow: full.glow,
    roughness: full.roughness,
    metalness: preset?.metalness ?? 0,
    maps,
    tiling: Object.keys(maps).length > 0 ? { tile, turn, align } : undefined,
  }
}

export function isTextured(material: Material | undefined): boolean {
  return Boolean(material?.texture || material?.preset)
}
