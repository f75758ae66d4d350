/** Gives a way to ask for `run`, which happens once the asking has paused, unless the signal ends it first. */
export function debounce(run: () => void, milliseconds: number, signal: AbortSignal): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined
  signal.addEventListener('abort', () => clearTimeout(timer))
  return () => {
    clearTimeout(timer)
    if (!signal.aborted) timer = setTimeout(run, milliseconds)
  }
}
