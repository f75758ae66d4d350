// The published types would bring the DOM into Node's code.
declare module 'opentype.js' {
  export type PathCommand =
    | { type: 'M' | 'L'; x: number; y: number }
    | { type: 'Q'; x1: number; y1: number; x: number; y: number }
    | { type: 'Z' }

  export interface Glyph {
    advanceWidth?: number
    getPath(x: number, y: number, size: number): { commands: PathCommand[] }
  }

  const opentype: { parse(bytes: ArrayBuffer): { unitsPerEm: number; charToGlyph(letter: string): Glyph } }
  export default opentype
}
