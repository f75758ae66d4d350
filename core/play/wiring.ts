import type { FullWire } from '../level/schema/logic.ts'
import { hears, type Signal } from './signal.ts'

export interface Listener extends Signal {
  kind: 'wire' | 'script'
  /** Its place among the wires, or among the scripts' listeners. */
  number: number
}

/** Who listens for what. Wires answer in the level's order, and then scripts in theirs. */
export class Wiring {
  private readonly listeners = new Map<string, Listener[]>()

  constructor(wires: FullWire[], handlers: Signal[]) {
    wires.forEach((wire, number) => this.add({ ...signalOf(wire), kind: 'wire', number }))
    handlers.forEach((signal, number) => this.add({ ...signal, kind: 'script', number }))
  }

  /** Whatever item or stop they ask for. */
  listenersAt(when: Signal['when'], from: string | undefined): Listener[] {
    return this.listeners.get(`${when} ${from ?? ''}`) ?? []
  }

  listenersFor(signal: Signal): Listener[] {
    return this.listenersAt(signal.when, signal.from).filter((listener) => hears(listener, signal))
  }

  private add(listener: Listener): void {
    const { when, from } = listener
    const listeners = this.listenersAt(when, from)
    listeners.push(listener)
    this.listeners.set(`${when} ${from ?? ''}`, listeners)
  }
}

/** Fields that are left over from another kind of event count for nothing. */
function signalOf(wire: FullWire): Signal {
  const { when, from } = wire
  switch (when) {
    case 'start':
      return { when }
    case 'combine':
      return { when, item: wire.makes || undefined }
    case 'use':
      return { when, from, item: wire.with || undefined }
    case 'arrive':
      return { when, from, stop: wire.stop }
    default:
      return { when, from }
  }
}
