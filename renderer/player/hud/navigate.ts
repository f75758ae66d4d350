import type { PadButton } from '../gamepad.ts'

const STEPS: Partial<Record<PadButton, [x: number, y: number]>> = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
}

/** Works the buttons of the topmost element marked `data-screen` with a pad, or with the arrow keys. */
export function navigate(button: PadButton): void {
  const screen = [...document.querySelectorAll('[data-screen]')].at(-1)
  const buttons = [...(screen?.querySelectorAll<HTMLElement>('button:enabled') ?? [])]
  const focused = buttons.find((one) => one === document.activeElement)
  const step = STEPS[button]
  if (button === 'confirm' && (focused ?? buttons.length === 1)) return (focused ?? buttons[0]).click()
  if (!focused || !step) return buttons.at(0)?.focus()

  const middleOf = (element: Element): [number, number] => {
    const { x, y, width, height } = element.getBoundingClientRect()
    return [x + width / 2, y + height / 2]
  }
  const [fromX, fromY] = middleOf(focused)
  const ahead = buttons.flatMap((other) => {
    const [x, y] = middleOf(other)
    const along = (x - fromX) * step[0] + (y - fromY) * step[1]
    const aside = Math.abs((x - fromX) * step[1] + (y - fromY) * step[0])
    return along > 1 ? [{ other, cost: along + 2 * aside }] : []
  })
  ahead
    .sort((a, b) => a.cost - b.cost)
    .at(0)
    ?.other.focus()
}
