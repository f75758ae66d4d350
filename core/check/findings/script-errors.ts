import type { ScriptFault } from '../../play/baked.ts'
import { error, type Finding } from '../report.ts'
import { MOST_ROWS, whereOf, type Results } from './results.ts'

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
export function* findScriptErrors(results: Results, told: Set<string>): Generator<Finding> {
  for (const way of results.waysWhere(({ story }) => story.errors.length > 0)) {
    for (const fault of way.story.errors) {
      const key = faultKey(fault)
      if (told.has(key) || told.size >= 2 * MOST_ROWS) continue
      told.add(key)
      const evidence = results.replays.show(way, {
        isEvent: true,
        shown: ({ errors }) => errors.some((one) => faultKey(one) === key),
      })
      yield scriptError(fault, {
        position: whereOf(results, way),
        objects: evidence?.steps.slice(-1).flatMap(({ object }) => object ?? []) ?? [],
        ...(evidence && { replay: evidence.replay, steps: evidence.steps }),
      })
    }
  }
}
