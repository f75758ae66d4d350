import {
  CanvasTexture,
  Matrix4,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  type Material,
} from 'three'
import type { Lettering } from '../../core/level/dressing/parts.ts'
import { LETTER_GLOW, typeset } from '../../core/level/dressing/typeset.ts'
import type { Piece } from './batches.ts'

export type Words = Omit<Lettering, 'at'>

const FAMILY = "'DejaVu Sans', Verdana, sans-serif"
/** In pixels: the em that is enough from close up, and the most for a side of the picture. */
const [SHARP_EM, LONGEST_SIDE] = [128, 2048]

const PANEL = new PlaneGeometry()

/** The page draws the letters, so every script and symbol that it has a font for is shown. */
export function createLettering(words: Words): Material {
  const pen = document.createElement('canvas').getContext('2d')
  if (!pen) throw new Error('The page could not draw the text of a sign.')
  const { canvas } = pen
  pen.font = `bold ${SHARP_EM}px ${FAMILY}`
  const { em, lines } = typeset(words, (text) => pen.measureText(text).width / SHARP_EM)
  const pixels = Math.min(SHARP_EM / em, LONGEST_SIDE / Math.max(words.width, words.height))
  canvas.width = Math.ceil(words.width * pixels)
  canvas.height = Math.ceil(words.height * pixels)
  Object.assign(pen, {
    font: `bold ${em * pixels}px ${FAMILY}`,
    textAlign: 'center',
    fillStyle: words.colour,
  })
  for (const { text, baseline } of lines)
    pen.fillText(text, canvas.width / 2, canvas.height / 2 + baseline * pixels, canvas.width)

  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8 })
  const material = new MeshLambertMaterial({
    map,
    emissive: words.colour,
    emissiveIntensity: LETTER_GLOW,
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetUnits: -2,
  })
  material.addEventListener('dispose', () => map.dispose())
  return material
}

export function letteringKey({ text, colour, width, height }: Words): string {
  return JSON.stringify(['lettering', text, colour, width, height])
}

export function letteringPiece({ width, height }: Words, at: Matrix4, material: Material): Piece {
  const matrix = new Matrix4().makeScale(width, height, 1).premultiply(at)
  return { geometry: PANEL, material, matrix, layer: 0, castsShadow: false }
}
