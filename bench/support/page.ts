import type { CDPSession, Page } from '@playwright/test'

/** A script that makes the page count its draw calls in place of carrying them out. */
export const WATCH_GRAPHICS = `{
  const gl = WebGL2RenderingContext.prototype
  const counts = (window.graphics = { draws: 0, frames: 0, most: 0 })
  let inFrame = 0
  gl.clear = gl.blitFramebuffer = () => {}
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) gl[name] = () => {
    // A frame is drawn in one go, in however many passes.
    if (inFrame === 0) queueMicrotask(() => (counts.frames++, (inFrame = 0)))
    counts.draws++
    counts.most = Math.max(counts.most, ++inFrame)
  }
  const { getContext } = HTMLCanvasElement.prototype
  const contexts = new Set()
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options)
    if (kind === 'webgl2') contexts.add(new WeakRef(context))
    return context
  }
  window.liveContexts = () => [...contexts].filter((held) => held.deref()?.isContextLost() === false).length
}`

type Counts = Record<'draws' | 'frames' | 'most', number>

export const counts = (page: Page): Promise<Counts> => page.evaluate('({ ...graphics })')
export const nextFrame = (page: Page): Promise<void> =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))')

export async function metric(session: CDPSession, name: string): Promise<number> {
  return (
    (await session.send('Performance.getMetrics')).metrics.find((each) => each.name === name)?.value ?? NaN
  )
}
