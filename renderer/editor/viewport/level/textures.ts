import { ImageLoader, NoColorSpace, RepeatWrapping, SRGBColorSpace, Texture } from 'three'
import type { MapFile } from '../../../../core/level/materials/paint.ts'
import type { MapKind } from '../../../../core/level/materials/presets.ts'
import { projectFileUrl } from '../../backend/assets.ts'
import type { Editor } from '../../document/editor.ts'

const BUILT_IN = import.meta.glob<string>('./*.jpg', {
  base: '../../../../resources/materials',
  query: '?url',
  import: 'default',
  eager: true,
})

/** The pixel that changes nothing. It stands in for an image that is still loading, or missing. */
const BLANK: Record<MapKind, number[]> = {
  colour: [255, 255, 255, 255],
  normal: [128, 128, 255, 255],
  roughness: [255, 255, 255, 255],
}

export function mapUrl(editor: Editor, { path, isBuiltIn }: MapFile, version: number): string {
  return isBuiltIn ? BUILT_IN[`./${path}`] : projectFileUrl(editor.project.id, path, version)
}

export function loadMap(
  editor: Editor,
  file: MapFile,
  kind: MapKind,
  version: number,
  loaded: () => void,
): Texture {
  const texture = new Texture<TexImageSource>(new ImageData(Uint8ClampedArray.from(BLANK[kind]), 1))
  function show(image: HTMLImageElement): void {
    // What is on the graphics card cannot change its size.
    texture.dispose()
    Object.assign(texture, { image, needsUpdate: true })
    loaded()
  }
  new ImageLoader().load(mapUrl(editor, file, version), show, undefined, () =>
    editor.notify(`${file.path}: this texture is missing, or is not an image.`, 'warning'),
  )
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: kind === 'colour' ? SRGBColorSpace : NoColorSpace,
    flipY: false,
    anisotropy: 4,
    needsUpdate: true,
  })
}
