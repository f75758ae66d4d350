import { useSyncExternalStore } from 'react'
import { create, type StoreApi, type UseBoundStore } from 'zustand'

const listeners = new Set<() => void>()

/** A zustand store whose changes also refresh menus and toolbars, so that an action may depend on any store. */
export function createStore<State>(initial: State): UseBoundStore<StoreApi<State>> {
  const store = create<State>(() => initial)
  store.subscribe(() => listeners.forEach((listener) => listener()))
  return store
}

export function onAnyStoreChange(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** For a plain value that is worked out from several stores. */
export function useDerived<Value extends string | number | boolean | undefined>(derive: () => Value): Value {
  return useSyncExternalStore(onAnyStoreChange, derive)
}
