/** Elements, or eighths of characters, that built-in functions may go through in one event. */
const MOST_WORK = 5_000_000

/**
 * Runs in the sandbox before any script. It takes away what is not the same on every run, makes
 * built-in functions pay for their work, and puts the API in place. It trusts nothing and is not
 * trusted: the host checks all that it is sent.
 */
export function preludeFor(gameCalls: string[]): string {
  return `(() => {
  const door = host
  const { stringify, parse } = JSON
  const { apply, ownKeys, getOwnPropertyDescriptor } = Reflect
  const AsyncResult = Promise

  function call(name, ...args) {
    while (args.length > 0 && args[args.length - 1] === undefined) args.pop()
    const { value, error } = parse(door(stringify([name, ...args])))
    if (error !== undefined) throw new Error(error)
    return value
  }

  for (const name of ownKeys(globalThis)) {
    if (/^(host|Date|WeakRef|FinalizationRegistry|DataView|.*ArrayBuffer|.+Array)$/.test(String(name))) delete globalThis[name]
  }

  let work = 0
  function charge(value, weight, listed) {
    if (typeof value === 'string') work += value.length / 8
    else if (value instanceof Map || value instanceof Set) work += value.size
    else if (listed ? value : Array.isArray(value)) work += weight * (Math.abs(value.length) || 0)
    if (work <= ${MOST_WORK}) return
    door('["exhaust"]')
    for (;;);
  }
  const quick = new Set('constructor push pop at charAt charCodeAt codePointAt isArray is hasOwn get set has add delete valueOf getPrototypeOf'.split(' '))
  for (const owner of [Array, Array.prototype, String.prototype, RegExp.prototype, Object, JSON, Reflect, Map.prototype, Set.prototype]) {
    for (const key of ownKeys(owner)) {
      const { value: original, writable } = getOwnPropertyDescriptor(owner, key)
      if (typeof original !== 'function' || !writable || quick.has(key)) continue
      const weight = key === 'sort' || key === 'toSorted' ? 20 : 1
      owner[key] = function (...args) {
        charge(this, weight, owner === Array.prototype)
        charge(args[0], 1, owner === Array)
        const result = apply(original, this, args)
        charge(result, 1)
        return result
      }
    }
  }

  const handlers = []
  function listen(signal, handler) {
    if (typeof handler !== 'function') throw new Error('The last argument must be a function.')
    handlers[call('listen', signal, new Error().stack)] = handler
  }
  const onObject = (when) => (from, handler) => listen({ when, from }, handler)
  globalThis.on = {
    start: (handler) => listen({ when: 'start' }, handler),
    use: onObject('use'),
    useItem: (item, from, handler) => listen({ when: 'use', from, item: item ?? '' }, handler),
    enter: onObject('enter'),
    leave: onObject('leave'),
    pickUp: onObject('pickup'),
    turnOn: onObject('on'),
    turnOff: onObject('off'),
    arrive: onObject('arrive'),
    combine: (item, handler) => listen({ when: 'combine', item: item ?? '' }, handler),
    timer: onObject('timer'),
  }
  globalThis.game = Object.fromEntries(${JSON.stringify(gameCalls)}.map((name) => [name, (...args) => call(name, ...args)]))
  globalThis.variables = new Proxy({}, {
    get: (_, name) => (typeof name === 'string' && name !== 'toJSON' ? call('getVariable', name) : undefined),
    set: (_, name, value) => (call('setVariable', name, value), true),
    ownKeys: () => call('listVariables'),
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  })
  Math.random = game.random

  function show(value) {
    if (typeof value !== 'object' || value === null || value instanceof Error) return String(value)
    try {
      return stringify(value instanceof Map || value instanceof Set ? [...value] : value)
    } catch {
      return String(value)
    }
  }
  const log = (...values) => void call('log', values.map(show).join(' '), new Error().stack)
  globalThis.console = { log, info: log, warn: log, error: log }

  const modules = []
  function load(number) {
    const module = modules[number]
    if (module === undefined) throw new Error('It imports a script that has an error.')
    if (module.exports === undefined) {
      module.exports = {}
      module.body(module.exports, (path) => load(call('resolve', number, path)))
    }
    return module.exports
  }
  Object.defineProperty(globalThis, 'foothold', {
    value: Object.freeze({
      define: (number, body) => void (modules[number] = { body }),
      load: (number) => void ((work = 0), load(number), (work = 0)),
      run(number, detail) {
        if (handlers[number](detail) instanceof AsyncResult) throw new Error('A handler cannot wait. Use game.startTimer and on.timer.')
      },
    }),
  })
})()`
}
