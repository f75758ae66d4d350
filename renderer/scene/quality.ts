export const QUALITY_NAMES = ['low', 'medium', 'high'] as const
export type QualityName = (typeof QUALITY_NAMES)[number]

export interface Quality {
  /** How many lamps shine at once. Each of them casts shadows. */
  lamps: number
  /** In pixels: the side of each of a lamp's six shadow maps, and of each of the sun's. */
  lampMap: number
  sunMap: number
  /** A shadow's edge is smoothed over this many samples each way. */
  taps: number
  /** With effects, the scene is drawn off screen, and gets ambient occlusion at this share of its size, and bloom. */
  effects?: { occlusionScale: number }
}

export const QUALITIES: Record<QualityName, Quality> = {
  low: { lamps: 16, lampMap: 192, sunMap: 512, taps: 1 },
  medium: { lamps: 24, lampMap: 256, sunMap: 1024, taps: 2, effects: { occlusionScale: 0.5 } },
  high: { lamps: 32, lampMap: 384, sunMap: 2048, taps: 3, effects: { occlusionScale: 1 } },
}

const SOFTWARE = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i
const STRONG = /nvidia|geforce|quadro|radeon.*\b(rx|pro)\b|\barc\b.*\b[ab]\d{3}|apple m\d/i

/** For a graphics card of this name. One that shares the processor's memory, or is not known, gets the middle. */
export function qualityFor(card: string): QualityName {
  return SOFTWARE.test(card) ? 'low' : STRONG.test(card) ? 'high' : 'medium'
}

let ofMachine: QualityName | undefined

export function machineQuality(): QualityName {
  return (ofMachine ??= qualityFor(cardName()))
}

/** From a context of its own, since whether the real one smooths its edges is settled when it is made. */
function cardName(): string {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false, depth: false })
  const names = gl?.getExtension('WEBGL_debug_renderer_info')
  const name = String(gl?.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER))
  gl?.getExtension('WEBGL_lose_context')?.loseContext()
  return name
}
