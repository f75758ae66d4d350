import type { ComponentType } from 'react'
import type { Handle } from './tools/session.ts'
import type { Tool } from './tools/tool.ts'
import type { Viewport } from './viewport.ts'

declare module '../workbench/feature.ts' {
  interface Feature {
    /** Each also gets an action, and a place in the toolbar. */
    tools?: Tool[]
    /** Put on the selection beside the gizmo, by the tools that move, turn and scale. */
    handles?: ((viewport: Viewport) => Handle[])[]
    /** Called once for each level's viewport, to draw in it. */
    layers?: ((viewport: Viewport) => void)[]
    /** Laid over the viewport. They take no pointer events unless their style asks for them. */
    overlays?: ComponentType[]
    /** Stacked in the viewport's bottom left corner: a `card` with a legend or a hint, or nothing. */
    legends?: ComponentType[]
  }
}
