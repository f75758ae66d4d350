import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { encodePng, type Pixels } from '../../import/images/png.ts'

const CODEC = '@jsquash/webp/codec/dec/webp_dec'

/** Nothing, for an image that it cannot read, such as an animation. */
export type WebpToPng = (webp: Uint8Array) => Uint8Array | undefined

interface Codec {
  decode: (bytes: Uint8Array) => (Omit<Pixels, 'rgba'> & { data: Uint8ClampedArray }) | null
}

export async function loadWebpToPng(): Promise<WebpToPng> {
  const { default: start } = (await import(`${CODEC}.js`)) as { default: (options: object) => Promise<Codec> }
  // By itself it would fetch this, which Node cannot do for a file.
  const codec = await start({
    wasmBinary: await readFile(createRequire(import.meta.url).resolve(`${CODEC}.wasm`)),
  })
  return (webp) => {
    const image = codec.decode(webp)
    return image
      ? encodePng({ width: image.width, height: image.height, rgba: new Uint8Array(image.data) })
      : undefined
  }
}
