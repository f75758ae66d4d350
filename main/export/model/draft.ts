import { boundsOf } from '../../../core/geometry/bounds.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import { GlbBuilder } from '../../import/convert/glb-builder.ts'
import { hashOf } from '../../project/project-files.ts'
import type { Share } from '../sizes.ts'
import { joinGlb, splitGlb } from './glb-file.ts'
import { Names } from './names.ts'
import { posesOf } from './poses.ts'
import type { WebpToPng } from './webp.ts'

/** A `level.glb` in the making. It counts the bytes that each asset adds. */
export class Draft extends GlbBuilder {
  readonly names = new Names()
  readonly shapes: object[] = []
  readonly lights: object[] = []
  /** One for each buffer view. */
  readonly sizes: Share[] = []
  /** What the next bytes are counted against. */
  account = ''
  readonly webpImages = new Set<number>()
  /** Without it, WebP images stay as they are. */
  toPng: WebpToPng | undefined

  override addBytes(bytes: ArrayBufferView, target?: number): number {
    this.sizes.push({ name: this.account, bytes: bytes.byteLength })
    return super.addBytes(bytes, target)
  }

  addImage(bytes: Uint8Array, type: string | undefined): number {
    let mimeType: string | undefined
    const image = this.share('images', `image ${hashOf(bytes)}`, () => {
      const png = type === 'image/webp' ? this.toPng?.(bytes) : undefined
      mimeType = png ? 'image/png' : type
      return { mimeType, bufferView: this.addBytes(png ?? bytes) }
    })
    if (mimeType === 'image/webp') this.webpImages.add(image)
    return image
  }

  addPositions(positions: Float32Array): number {
    return this.addAttribute(positions, 3, boundsOf(positions))
  }

  /** Gives the number of a node, with a name made from `name`, that puts `fields` at this transform. */
  addNode(name: string, transform: Transform, fields: object): number {
    const [outer, inner] = posesOf(transform)
    const node = { name: this.names.take(name), ...outer }
    if (!inner) return this.add('nodes', { ...node, ...fields })
    const child = this.add('nodes', { name: this.names.take(name), ...inner, ...fields })
    return this.add('nodes', { ...node, children: [child] })
  }

  toFile(roots: number[], scene: { name: string; extras: object }): Buffer {
    const { shapes, lights } = this
    const extensions = {
      ...(shapes.length > 0 && this.extend('OMI_physics_shape', { shapes })),
      ...(lights.length > 0 && this.extend('KHR_lights_punctual', { lights })),
    }
    const glb = splitGlb(Buffer.concat(this.finish(roots)))
    Object.assign(glb.json.scenes?.[0] ?? {}, scene)
    if (Object.keys(extensions).length > 0) glb.json.extensions = extensions
    return joinGlb(glb)
  }
}
