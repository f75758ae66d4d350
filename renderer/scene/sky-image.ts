import { Color, LinearFilter, RepeatWrapping, SRGBColorSpace, Texture } from 'three'
import type { SkyImage } from './sky.ts'

/** In pixels. The horizon is read from a copy this small. */
const [WIDTH, HEIGHT] = [16, 32]

/** Rejects what is not an image. */
export async function decodeSky(file: Blob): Promise<SkyImage> {
  const bitmap = await createImageBitmap(file)
  const texture = Object.assign(new Texture(bitmap), {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    minFilter: LinearFilter,
    generateMipmaps: false,
    flipY: false,
    needsUpdate: true,
  })
  texture.addEventListener('dispose', () => bitmap.close())
  return { texture, horizon: horizonOf(bitmap) }
}

function horizonOf(bitmap: ImageBitmap): Color {
  const pen = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d')
  if (!pen) throw new Error('The page could not read the sky image.')
  pen.drawImage(bitmap, 0, 0, WIDTH, HEIGHT)
  const { data } = pen.getImageData(0, HEIGHT / 2 - 1, WIDTH, 1)
  const [r, g, b] = [0, 1, 2].map(
    (channel) => data.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0) / WIDTH / 255,
  )
  return new Color().setRGB(r, g, b, SRGBColorSpace)
}
