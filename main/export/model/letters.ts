import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import type { Vec2 } from 'manifold-3d'
import type { Glyph, PathCommand } from 'opentype.js'
import { mergeMeshes, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { Lettering } from '../../../core/level/dressing/parts.ts'
import { typeset } from '../../../core/level/dressing/typeset.ts'
import { loadModeller } from '../../../core/level/modeller.ts'

const FONT = 'dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'
/** How far along a curve each of its straight pieces ends. */
const CURVE_STEPS = [1 / 3, 2 / 3, 1]

/** Flat letters, in the lettering's own space. One that the font lacks is an empty box. */
export type Letterer = (lettering: Lettering) => TriangleMesh

/** glTF has no text, so for other programs the letters are triangles. */
export async function loadLetterer(): Promise<Letterer> {
  const { default: opentype } = await import('opentype.js')
  const { CrossSection, triangulate } = await loadModeller()
  const file = await readFile(createRequire(import.meta.url).resolve(FONT))
  const font = opentype.parse(new Uint8Array(file).buffer)

  function meshOf(commands: PathCommand[]): TriangleMesh[] {
    const outlines = outlinesOf(commands)
    if (outlines.length === 0) return []
    // The strokes of a letter may overlap.
    const section = new CrossSection(outlines, 'NonZero')
    const polygons = section.toPolygons()
    section.delete()
    const positions = Float64Array.from(polygons.flat().flatMap(([x, y]) => [x, y, 0]))
    return [{ positions, indices: Uint32Array.from(triangulate(polygons).flat()) }]
  }

  return (lettering) => {
    // Letter by letter, so that a code is never joined into a ligature.
    const glyphsOf = (text: string): Glyph[] => Array.from(text, (one) => font.charToGlyph(one))
    const advanceOf = ({ advanceWidth = 0 }: Glyph): number => advanceWidth / font.unitsPerEm
    const measure = (text: string): number => glyphsOf(text).reduce((sum, one) => sum + advanceOf(one), 0)
    const { em, lines } = typeset(lettering, measure)
    return mergeMeshes(
      lines.flatMap(({ text, baseline }) => {
        let x = (-measure(text) * em) / 2
        return glyphsOf(text).flatMap((glyph) => {
          const { commands } = glyph.getPath(x, baseline, em)
          x += advanceOf(glyph) * em
          return meshOf(commands)
        })
      }),
    )
  }
}

/** The font's Y runs down, and all its curves are quadratic. */
function outlinesOf(commands: PathCommand[]): Vec2[][] {
  const outlines: Vec2[][] = []
  for (const command of commands) {
    if (command.type === 'Z') continue
    if (command.type === 'M') outlines.push([])
    const outline = outlines[outlines.length - 1]
    if (command.type !== 'Q') outline.push([command.x, -command.y])
    else {
      const [x, y] = outline[outline.length - 1]
      const curve = (from: number, by: number, to: number, t: number): number =>
        (1 - t) * (1 - t) * from + 2 * t * (1 - t) * by + t * t * to
      for (const t of CURVE_STEPS)
        outline.push([curve(x, command.x1, command.x, t), curve(y, -command.y1, -command.y, t)])
    }
  }
  return outlines
}
