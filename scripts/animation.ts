import { decode } from 'fast-png'
import gifenc from 'gifenc'

const UNCHANGED = 255
const KEEP_THE_LAST_FRAME = 1

/** A GIF of screenshots. Each frame holds only what changed, which keeps it small. */
export function animationOf(frames: { png: Uint8Array; milliseconds: number }[]): Uint8Array {
  const { width, height } = decode(frames[0].png)
  const pictures = frames.map(({ png }) => {
    const { data, channels } = decode(png)
    return Uint8Array.from({ length: width * height * 4 }, (_, at) =>
      at % 4 === 3 ? 255 : data[(at >> 2) * channels + (at % 4)],
    )
  })
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(pictures.slice(0, 2))), UNCHANGED)
  const indexed = pictures.map((rgba) => gifenc.applyPalette(rgba, palette))
  const gif = gifenc.GIFEncoder()
  indexed.forEach((pixels, number) => {
    const changes = pixels.map((colour, at) =>
      number > 0 && indexed[number - 1][at] === colour ? UNCHANGED : colour,
    )
    gif.writeFrame(changes, width, height, {
      palette: number === 0 ? palette : undefined,
      delay: frames[number].milliseconds,
      transparent: number > 0,
      transparentIndex: UNCHANGED,
      dispose: KEEP_THE_LAST_FRAME,
    })
  })
  gif.finish()
  return gif.bytes()
}
