import { call } from './client.ts'
import { reportError } from '../../ui/notices.ts'
import { createStore } from '../../ui/store.ts'

/** A choice that outlives the window. It is kept by the back end, never in a level. */
export interface Setting<Value> {
  get: () => Value
  set: (value: Value) => void
  useValue: () => Value
  subscribe: (listener: (value: Value) => void) => () => void
}

const WRITE_DELAY = 200

const useStored = createStore<Record<string, unknown>>({})

export async function loadSettings(): Promise<void> {
  useStored.setState(await call('settings.read'))
}

/** A stored value of another type than the usual one, as a hand edit could leave, is ignored. */
export function defineSetting<Value>(key: string, usual: Value): Setting<Value> {
  const read = (stored: Record<string, unknown>): Value =>
    typeof stored[key] === typeof usual && stored[key] !== null ? (stored[key] as Value) : usual
  let timer: number | undefined
  return {
    get: () => read(useStored.getState()),
    useValue: () => useStored(read),
    set(value) {
      useStored.setState({ [key]: value })
      window.clearTimeout(timer)
      timer = window.setTimeout(
        () => void call('settings.write', { key, value }).catch(reportError),
        WRITE_DELAY,
      )
    },
    subscribe: (listener) =>
      useStored.subscribe((now, before) => {
        if (now[key] !== before[key]) listener(read(now))
      }),
  }
}
