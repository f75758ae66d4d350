import type { LevelDocument } from '../../../../core/level/patch.ts'
import type { VariableValue } from '../../../../core/level/schema/logic.ts'
import { withText } from '../../document/script-edits.ts'

const DECLARATION =
  /^\s*(?:let|var)\s+([\p{ID_Continue}$]+)\s*(?::\s*\w+\s*)?=\s*(?:(true|false)|(-?\d+(?:\.\d+)?)|(['"])([^'"\\]*)\4)\s*;?\s*(?:\/\/.*)?\s*$/u

interface Request {
  path: string
  text: string
  /** Of the declaration, from 1. */
  line: number
  /** Where the name stands in the text. A shorthand is one such as `{ count }`. */
  uses: { at: number; isShorthand: boolean }[]
}

/** What a line such as `let count = 0` declares, if it is simple enough to be a variable of the level. */
export function declarationOn(line: string): { id: string; value: VariableValue } | undefined {
  const match = DECLARATION.exec(line)
  if (!match) return undefined
  const [, id, flag, number, , text] = match
  return { id, value: flag ? flag === 'true' : number ? Number(number) : text }
}

/** Moves a script's own variable into the level, and has the script use it there. */
export function declareVariable(document: LevelDocument, { path, text, line, uses }: Request): LevelDocument {
  const variable = declarationOn(text.split('\n')[line - 1])
  if (!variable) return document
  const rewritten = uses
    .toSorted((a, b) => b.at - a.at)
    .reduce(
      (whole, { at, isShorthand }) =>
        `${whole.slice(0, at)}${isShorthand ? `${variable.id}: ` : ''}variables.${whole.slice(at)}`,
      text,
    )
  const level = { ...document.level, variables: [...(document.level.variables ?? []), variable] }
  return withText(
    { ...document, level },
    path,
    rewritten
      .split('\n')
      .toSpliced(line - 1, 1)
      .join('\n'),
  )
}
