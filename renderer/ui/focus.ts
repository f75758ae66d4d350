const FIELD = '[data-field]'
const DIALOG = '[role=dialog], [role=alertdialog]'
const CLICKABLE = 'button, input[type=checkbox]'

/** Gives the keys to the level's view, and says whether there is one. */
export function focusLevel(): boolean {
  const view = document.querySelector<HTMLElement>('[data-level-view]')
  view?.focus({ preventScroll: true })
  return view !== null
}

/** Lets shortcuts have the keys again, while Tab goes on from here. A dialog keeps its focus. */
export function leaveControl(control: HTMLElement): void {
  if (!control.closest(DIALOG)) control.blur()
}

/** A field that holds nothing typed, and so has nothing of its own to undo. */
export function isSettledField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('[data-field=settled]')
}

/** Keeps a control from holding on to the keys once the pointer has done with it. */
export function followPointerFocus(): void {
  let pressed: EventTarget | null = null
  window.addEventListener('keydown', () => (pressed = null), true)
  window.addEventListener(
    'pointerdown',
    ({ target, pointerId }) => {
      pressed = target
      const field = document.activeElement
      if (!(field instanceof HTMLElement) || !field.matches(FIELD) || field === target) return
      // What is committed may move the button from under the pointer, and the click must still reach it.
      if (!isSettledField(field) && target instanceof Element)
        target.closest(CLICKABLE)?.setPointerCapture(pointerId)
      leaveControl(field)
    },
    true,
  )
  window.addEventListener('change', ({ target }) => {
    const isList = target instanceof HTMLSelectElement
    if (isList && pressed instanceof Node && target.contains(pressed)) leaveControl(target)
  })
}
