import { DEFAULT_LIGHTING } from '../../../core/level/lighting.ts'
import { lightingSchema } from '../../../core/level/schema/lighting.ts'
import { QUALITY_NAMES } from '../../scene/quality.ts'
import { decodeSky } from '../../scene/sky-image.ts'
import type { SkyImage } from '../../scene/sky.ts'
import { projectFileUrl } from '../backend/assets.ts'
import { graphicsQuality } from '../workbench/preferences.ts'
import { showLighting } from './view-settings.ts'
import type { Viewport } from './viewport.ts'

/** For working in a level however dark it is meant to be. */
const PLAIN = { lighting: { ...DEFAULT_LIGHTING, shadows: false, bloom: 0 }, withLamps: false }

export function lightScene(viewport: Viewport): void {
  const { editor } = viewport
  let lighting = lightingSchema.parse(editor.level.lighting ?? {})
  let skyAddress: string | undefined
  let skyImage: SkyImage | undefined

  function showSky(image: SkyImage | undefined): void {
    skyImage?.texture.dispose()
    skyImage = image
    viewport.redraw()
  }

  function followSky(): void {
    const path = lighting.skyImage
    const address = path ? projectFileUrl(editor.project.id, path, viewport.level.versionOf(path)) : undefined
    if (address === skyAddress) return
    skyAddress = address
    if (address === undefined) return showSky(undefined)
    fetch(address)
      .then(async (response) => decodeSky(await response.blob()))
      .catch(
        () =>
          void editor.notify(`${path}: this sky is missing, or is not a PNG, JPEG or WebP image.`, 'warning'),
      )
      .then(
        (image) => (address === skyAddress ? showSky(image) : image?.texture.dispose()),
        editor.reportError,
      )
  }

  viewport.beforeDraw(() => {
    followSky()
    const asMeant =
      editor.state.mode === 'walking' || (showLighting.get() && !viewport.store.getState().collision)
    const quality = graphicsQuality.get()
    viewport.shot = {
      ...(asMeant ? { lighting, skyImage } : PLAIN),
      quality: QUALITY_NAMES.find((name) => name === quality),
    }
  })
  viewport.redrawOn(showLighting, graphicsQuality)
  editor.onDiskChange(
    'files-changed',
    (paths) => paths.includes(lighting.skyImage ?? '') && viewport.redraw(),
  )
  editor.subscribe(({ document: { level }, mode }, before) => {
    const isRelit = level.lighting !== before.document.level.lighting
    if (isRelit) lighting = lightingSchema.parse(level.lighting ?? {})
    if (isRelit || mode !== before.mode) viewport.redraw()
  })
}
