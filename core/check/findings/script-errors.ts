import type { ScriptFault } from '../../play/baked.ts'
import { NONE } from '../explore/graph.ts'
import { error, type Finding } from '../report.ts'
import type { Sequel } from '../search/consequences.ts'
import { MOST_ROWS, placeOf, type Inquiry } from './inquiry.ts'

export function faultKey({ file, line, message }: ScriptFault): string {
  return line === undefined ? `${file} ${message}` : `${file} ${line}`
}

export function scriptError(
  { message, file, line, column }: ScriptFault,
  more: Partial<Finding> = {},
): Finding {
  const place = [file, line].filter((part) => part !== undefined).join(':')
  const source = file === undefined ? undefined : { file, ...(line && { line }), ...(column && { column }) }
  return error({
    kind: 'script-error',
    message: place ? `${place}: ${message}` : message,
    ...(source && { source }),
    ...more,
  })
}

/** Those that the player sets off. `told` holds the keys of those that have been reported already. */
export function* findScriptErrors(inquiry: Inquiry, told: Set<string>): Generator<Finding> {
  const { ways, witness, graph, search, spawn } = inquiry
  for (const way of [undefined, ...ways]) {
    for (const fault of (way?.sequel ?? search.start).errors) {
      const key = faultKey(fault)
      if (told.has(key) || told.size >= 2 * MOST_ROWS) continue
      told.add(key)
      const follows = ({ errors }: Sequel): boolean => errors.some((one) => faultKey(one) === key)
      const evidence = witness.show(way, {
        follows,
        shown: ({ errors }) => errors.some((one) => faultKey(one) === key),
      })
      const node = way?.site?.node ?? (way?.links ? graph.from[way.links[0].edges[0]] : NONE)
      yield scriptError(fault, {
        position: node === NONE ? spawn.position : placeOf(inquiry, node),
        objects: evidence?.steps.slice(-1).flatMap(({ object }) => object ?? []) ?? [],
        ...(evidence && { replay: evidence.replay, steps: evidence.steps }),
      })
    }
  }
}
