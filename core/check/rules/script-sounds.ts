import type { LevelDocument } from '../../level/patch.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

const CALL = /\bgame\.playSound\(\s*(['"`])([^'"`$\\]+)\1\s*[,)]/g
const COMMENT = /^\s*(\/\/|\/?\*)/

/** Only paths that are written out in full. */
export function soundsPlayedBy(
  scripts: LevelDocument['scripts'],
): { path: string; file: string; line: number }[] {
  return Object.entries(scripts).flatMap(([file, text]) =>
    text
      .split('\n')
      .flatMap((code, at) =>
        COMMENT.test(code)
          ? []
          : [...code.matchAll(CALL)].map(([, , path]) => ({ path, file, line: at + 1 })),
      ),
  )
}

export const scriptSounds: Rule = function* ({ level, scripts }, { missing }) {
  for (const { path, file, line } of soundsPlayedBy(scripts)) {
    if (!missing.has(path)) continue
    yield warning({
      kind: 'missing-file',
      message: `${file} plays the sound "${path}", which is not in the level's folder.`,
      ...placedAt(level, undefined),
      source: { file, line },
    })
  }
}
