import type { Viewport } from './viewport.ts'

/** A page gets 16 graphics contexts, and each holds its level's meshes and textures on the card. */
const MOST_KEPT = 4

/** The viewports that have their context, the last shown first. */
let kept: Viewport[] = []

/** In a game of many levels, only the few that were last shown stay on the graphics card. */
export function keepFewContexts(viewport: Viewport): void {
  const { editor, renderer } = viewport
  let hasBeenShown = false
  editor.whileShown(() => {
    if (hasBeenShown && !kept.includes(viewport)) renderer.forceContextRestore()
    hasBeenShown = true
    kept = [viewport, ...kept.filter((other) => other !== viewport)]
    for (const oldest of kept.splice(MOST_KEPT)) oldest.renderer.forceContextLoss()
  })
  editor.onClose(() => (kept = kept.filter((other) => other !== viewport)))
}
