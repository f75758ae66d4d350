import type { Frame, Page } from '@playwright/test'

// A gamepad and a listener at the speakers, for a browser that has neither.

const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, LB: 4, LT: 6, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 }
const RATE = 8000

export async function plugInPad(page: Page) {
  const plugIn = () => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false }))
    const pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons, reads: 0 }
    Object.assign(window, { pad })
    Object.assign(navigator, { getGamepads: () => (pad.reads++, [pad]) })
  }
  await page.addInitScript(plugIn)
  await page.evaluate(plugIn)
  /** Waits until the game has looked at the pad again. */
  const set = (change: string) =>
    page.evaluate(`(async () => {
      ${change}
      for (const { reads } = pad; pad.reads === reads; ) await new Promise((done) => setTimeout(done, 5))
    })()`)
  const hold = (name: keyof typeof BUTTONS, pressed: boolean) =>
    set(`pad.buttons[${BUTTONS[name]}].pressed = ${pressed}`)
  return {
    hold,
    /** Left stick across and down, then the right one. */
    tilt: (...axes: number[]) => set(`pad.axes = [0, 1, 2, 3].map((at) => [${axes}][at] ?? 0)`),
    async tap(...names: (keyof typeof BUTTONS)[]) {
      for (const name of names) for (const pressed of [true, false]) await hold(name, pressed)
    },
  }
}

/** A second of one note, as a WAV file. */
export function toneFile(hertz: number): Buffer {
  const samples = Uint8Array.from(
    { length: RATE },
    (_, at) => 128 + 100 * Math.sin((2 * Math.PI * hertz * at) / RATE),
  )
  const sizes = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer)
  const format = sizes(16, 0x10001, RATE, RATE, 0x80001)
  return Buffer.concat([
    Buffer.from('RIFF'),
    sizes(36 + RATE),
    Buffer.from('WAVEfmt '),
    format,
    Buffer.from('data'),
    sizes(RATE),
    samples,
  ])
}

/** Whatever is connected to the output from now on can be heard by `noteHeard`. */
export async function listenToOutput(page: Page) {
  const listen = () => {
    const { connect } = AudioNode.prototype
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        if (window.ear?.context !== this.context)
          window.ear = new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 })
        connect.call(this, window.ear)
      }
      return connect.call(this, target)
    }
  }
  await page.addInitScript(listen)
  await page.evaluate(listen)
}

/** The loudest note at the output, to the nearest 50 Hz, or 0 for silence. */
export function noteHeard(page: Page | Frame): Promise<number> {
  return page.evaluate(() => {
    if (window.ear?.context.state !== 'running') return 0
    const levels = new Float32Array(ear.frequencyBinCount)
    ear.getFloatFrequencyData(levels)
    const loudest = Math.max(...levels)
    return loudest < -60
      ? 0
      : 50 * Math.round((levels.indexOf(loudest) * ear.context.sampleRate) / ear.fftSize / 50)
  })
}
