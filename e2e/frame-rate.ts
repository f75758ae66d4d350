import type { Page } from '@playwright/test'

/**
 * A running game draws as fast as it can, and without a graphics card that takes every core from the tests.
 * This rests between its frames. The game's ticks and input do not wait for frames. Call it before the page loads.
 */
export async function restBetweenFrames(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const REST_MS = 150
    const request = requestAnimationFrame
    let isInFrame = false
    window.requestAnimationFrame = (draw) => {
      const frame = (time: number) => {
        isInFrame = true
        try {
          draw(time)
        } finally {
          isInFrame = false
        }
      }
      if (!isInFrame || !document.querySelector('.walk-readout')) return request(frame)
      setTimeout(() => request(frame), REST_MS)
      return 0
    }
  })
}

/** WebGL's draw calls do nothing, and all else runs as usual. Call it before the page loads. */
export async function skipDrawing(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const calls = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']
    for (const call of calls) Object.assign(WebGL2RenderingContext.prototype, { [call]: () => undefined })
  })
}
