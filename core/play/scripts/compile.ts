import { transform } from 'sucrase'
import { messageOf } from '../../level/input-error.ts'
import type { LevelDocument } from '../../level/patch.ts'
import type { CompiledScript } from '../baked.ts'
import { resolveImport } from './resolve-import.ts'

const MAX_SCRIPT_LENGTH = 1_000_000

/** Those that the level lists, in the order in which their handlers run, and then whatever else they import. */
export function compileScripts({ level, scripts }: LevelDocument): CompiledScript[] {
  const paths = new Set(level.scripts)
  const compiled: CompiledScript[] = []
  // A set's loop also visits what is added on the way.
  for (const path of paths) {
    const script = compileScript(path, Object.hasOwn(scripts, path) ? scripts[path] : undefined)
    compiled.push(script)
    for (const [, , request] of script.code.matchAll(/\brequire\((['"])(.*?)\1\)/g)) {
      paths.add(resolveImport(path, request, Object.keys(scripts)) ?? path)
    }
  }
  return compiled
}

/** Strips the types and turns imports into calls. It does not check the types. */
export function compileScript(path: string, text: string | undefined): CompiledScript {
  const failed = (message: string, place = {}): CompiledScript => ({
    path,
    code: '',
    fault: { message, file: path, ...place },
  })
  if (text === undefined) return failed('The level lists this script, but its file is missing.')
  if (text.length > MAX_SCRIPT_LENGTH) return failed('A script can be at most a million characters long.')
  try {
    const source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
    return {
      path,
      code: transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code,
    }
  } catch (error) {
    const [, message, line, column] = /^(.*?)(?: \((\d+):(\d+)\))?$/s.exec(messageOf(error)) ?? []
    return failed(message, line && { line: Number(line), column: Number(column) })
  }
}
