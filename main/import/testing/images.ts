/** Both are two pixels square: red and red above, blue and green below. Both store the bottom row first. */
export const TGA = Buffer.from([
  ...[0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0],
  ...[1, 255, 0, 0, 0, 255, 0],
  ...[129, 0, 0, 255],
])

export const BMP = Buffer.concat([
  Buffer.from('BM'),
  Buffer.from(Uint32Array.of(70, 0, 54, 40, 2, 2, (24 << 16) | 1, 0, 16, 0, 0, 0, 0).buffer),
  Buffer.from([255, 0, 0, 0, 255, 0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0]),
])
