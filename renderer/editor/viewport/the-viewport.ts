import { contributed } from '../workbench/feature.ts'
import { Viewport } from './viewport.ts'

let viewport: Viewport | undefined

/** There is one for the life of the window, made when first needed, since a page gets few WebGL contexts. */
export function theViewport(): Viewport {
  if (!viewport) {
    viewport = new Viewport()
    for (const layer of contributed('layers')) layer(viewport)
  }
  return viewport
}
