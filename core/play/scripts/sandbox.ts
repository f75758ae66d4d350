import variant from '@jitl/quickjs-wasmfile-release-sync'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core'
import { messageOf } from '../../level/input-error.ts'
import { layoutOf, takeImage, type Layout } from './memory-image.ts'

/** Of 64 KiB: 16 MiB, of which about 10 are a script's to use. QuickJS's own limit does not count strings. */
const MEMORY_PAGES = 256
/** About 350 calls deep. With more, the host's own stack can overflow first. */
const STACK_BYTES = 64 * 1024
/** QuickJS asks whether to go on after each 10,000 calls and turns of a loop. */
const MOST_POLLS = 200

declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer }
}

/** What a script threw. `stack` has the names given to `evaluate`. */
export interface Thrown {
  message: string
  stack: string
}

/** Takes and gives JSON. */
export type Host = (request: string) => string

export async function openSandbox(host: Host): Promise<Sandbox> {
  const memory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES })
  const machine = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory as never }))
  const runtime = machine.newRuntime()
  runtime.setMaxStackSize(STACK_BYTES)
  return new Sandbox(runtime.newContext(), memory.buffer, host)
}

/**
 * A QuickJS machine of its own, whose only way out is the global function `host`. Once sealed, its
 * whole memory is put back before each call, so no call can leave anything for the next. For the
 * same reason handles are never freed: the collector takes the machine whole.
 */
export class Sandbox {
  /** Used by the last call. */
  polls = 0
  private readonly context: QuickJSContext
  private readonly memory: ArrayBuffer
  private readonly layout: Layout
  private readonly trampoline: QuickJSHandle
  private task = { code: '', name: '' }
  private thrown: Thrown | undefined
  private reset: (() => void) | undefined

  constructor(context: QuickJSContext, memory: ArrayBuffer, host: Host) {
    this.context = context
    this.memory = memory
    this.layout = layoutOf(memory)
    context.runtime.setInterruptHandler(() => ++this.polls > MOST_POLLS)
    const door = context.newFunction('host', (request) => context.newString(host(context.getString(request))))
    context.setProp(context.global, 'host', door)
    this.trampoline = context.newFunction('run', () => this.runTask())
  }

  /** Spends the rest of the budget, so that the call under way is stopped. */
  exhaust(): void {
    this.polls = MOST_POLLS
  }

  /** From now on each call starts from the machine as it is. */
  seal(): void {
    this.reset = takeImage(this.memory, this.layout)
  }

  evaluate(code: string, name: string): Thrown | undefined {
    this.reset?.()
    this.polls = 0
    this.thrown = { message: 'out of memory', stack: '' }
    this.task = { code, name }
    this.context.callFunction(this.trampoline, this.context.undefined)
    return this.thrown
  }

  /**
   * QuickJS's parser can overflow the host's stack before its own. That unwinds the machine without
   * putting its stack pointer back, so it is caught inside a call from the machine, whose return does.
   */
  private runTask(): void {
    try {
      const { error } = this.context.evalCode(this.task.code, this.task.name, {
        type: 'global',
        strict: true,
      })
      this.thrown = error && this.describe(error)
    } catch (error) {
      this.thrown = { message: error instanceof RangeError ? 'stack overflow' : messageOf(error), stack: '' }
    }
  }

  private describe(error: QuickJSHandle): Thrown {
    const { context } = this
    const overran = this.polls > MOST_POLLS
    // Reading what was thrown can run a getter of the script's, which must not get a fresh budget.
    this.polls = Math.max(this.polls, MOST_POLLS - 1)
    const read = (key: string): string | undefined => {
      const value = context.getProp(error, key)
      return context.typeof(value) === 'string' ? context.getString(value) : undefined
    }
    const isObject = context.typeof(error) === 'object' && !context.sameValue(error, context.null)
    const stack = (isObject && read('stack')) || ''
    if (overran) return { message: 'interrupted', stack }
    // With no memory left even for an error, QuickJS throws null.
    if (context.sameValue(error, context.null)) return { message: 'out of memory', stack }
    return { message: (isObject && read('message')) || context.getString(error), stack }
  }
}
