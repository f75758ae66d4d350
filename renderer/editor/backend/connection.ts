import type { BackendEvent, BackendEvents, PackedArray } from '../../../main/api/events.ts'

const RETRY_MS = 1000
const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
]

export interface PageEvents extends BackendEvents {
  /** The back end has stopped answering, or is back. */
  connection: { alive: boolean }
}

const pageId = crypto.randomUUID()
const listeners = new EventTarget()
let polling = false

/** Relative to the page, whose address holds the browser host's secret. */
export function apiUrl(path: string, query: Record<string, string> = {}): string {
  return new URL(`api/${path}?${new URLSearchParams(query)}`, location.href).href
}

/** Throws an Error with the back end's message. */
export async function request(
  path: string,
  query: Record<string, string>,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(apiUrl(path, { ...query, page: pageId }), init).catch(() => {
    init?.signal?.throwIfAborted()
    throw new Error("Foothold's back end is not answering.")
  })
  if (response.ok) return response
  const { message } = (await response.json().catch(() => ({}))) as { message?: string }
  throw new Error(message ?? `The back end answered with status ${response.status}.`)
}

export function onBackendEvent<Type extends keyof PageEvents>(
  type: Type,
  listener: (detail: PageEvents[Type]) => void,
): () => void {
  if (!polling) void poll()
  const relay = (event: Event): void => listener((event as CustomEvent<PageEvents[Type]>).detail)
  listeners.addEventListener(type, relay)
  return () => listeners.removeEventListener(type, relay)
}

function dispatch<Type extends keyof PageEvents>(type: Type, detail: PageEvents[Type]): void {
  listeners.dispatchEvent(new CustomEvent(type, { detail }))
}

async function poll(): Promise<never> {
  polling = true
  let after = 0
  let failures = 0
  for (;;) {
    try {
      const text = await (await request('events', { after: String(after) })).text()
      if (failures > 1) dispatch('connection', { alive: true })
      failures = 0
      const reviver = text.includes('"$typedArray"') ? unpackArray : undefined
      for (const { serial, type, detail } of JSON.parse(text, reviver) as BackendEvent[]) {
        after = serial
        dispatch(type, detail)
      }
    } catch {
      // One failure may be only the machine waking from sleep.
      if (++failures === 2) dispatch('connection', { alive: false })
      if (failures > 1) await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    }
  }
}

function unpackArray(_key: string, value: Partial<PackedArray> | null): unknown {
  const Type = value?.$typedArray && TYPED_ARRAYS.find(({ name }) => name === value.$typedArray)
  if (!Type) return value
  const text = atob(value.base64 ?? '')
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return new Type(bytes.buffer)
}
