declare module 'gifenc' {
  type Palette = number[][]
  interface Frame {
    palette?: Palette
    /** In milliseconds. */
    delay: number
    transparent: boolean
    transparentIndex: number
    dispose: number
  }
  const gifenc: {
    quantize(rgba: Uint8Array, colours: number): Palette
    applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array
    GIFEncoder(): {
      writeFrame(pixels: Uint8Array, width: number, height: number, frame: Frame): void
      finish(): void
      bytes(): Uint8Array
    }
  }
  export default gifenc
}
