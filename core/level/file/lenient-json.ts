import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  visit,
  printParseErrorCode,
  type Node,
} from 'jsonc-parser'
import { InputError, type TextPlace } from '../input-error.ts'

const MAX_DEPTH = 100
const OPTIONS = { allowTrailingComma: true }

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not a JSON value. Names and text need straight double quotes',
  InvalidNumberFormat: 'this number is malformed',
  PropertyNameExpected: 'a field name in double quotes should be here',
  ValueExpected: 'a value should be here',
  ColonExpected: 'a colon should be here',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing. The file may have been cut short',
  CloseBracketExpected: 'a closing ] is missing. The file may have been cut short',
  EndOfFileExpected: 'the file should have ended before this',
  UnexpectedEndOfString: 'this text has no closing quote',
  UnexpectedEndOfComment: 'this comment is never closed',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
  InvalidCharacter: 'text cannot hold a raw tab or line break. Write \\t or \\n',
}

export interface LenientJson {
  value: unknown
  hasComments: boolean
  /** Where a field is, or the nearest thing to it that exists. */
  placeOf: (path: (string | number)[]) => TextPlace
}

/** Reads JSON as a person may have typed it, and says where it is wrong. */
export function readLenientJson(typed: string, file: string): LenientJson {
  const conflict = /^<{7}(?: |\r?$)/m.exec(typed)
  if (conflict) {
    const reason = 'this is a merge conflict mark. Resolve the conflict, then open the file again.'
    throw new InputError(file, reason, placeAt(typed, conflict.index))
  }
  if (typed.trim() === '') throw new InputError(file, 'the file is empty.')
  const text = straightenWindowsPaths(typed)
  const tree = (): Node | undefined => parseTree(text, [], OPTIONS)
  const plain = readPlain(text)
  return {
    hasComments: !plain && checkSyntax(text, file).hasComments,
    value: plain ? plain.value : parse(text, tree),
    placeOf(path) {
      const root = tree()
      let found: Node | undefined
      for (let depth = path.length; root && !found; depth--)
        found = findNodeAtLocation(root, path.slice(0, depth))
      return placeAt(text, found?.offset ?? 0)
    },
  }
}

/** In "assets\tower.obj" the backslash parts a path, though JSON would read it as a tab. */
function straightenWindowsPaths(text: string): string {
  if (!text.includes('\\')) return text
  const pathValue =
    /("(?:source|texture|normalMap|roughnessMap|leadsTo)"\s*:\s*"[^"\n]*"(?<!\\")|"(?:scripts|solutions|levels)"\s*:\s*\[(?:"(?:[^"\\\n]|\\.)*"|\/\/[^\n]*\n|\/(?!\/)|[^\]"/])*\])/g
  return text.replace(pathValue, (field) =>
    field.replace(/\\\\|\\(?!u[0-9a-fA-F]{4}|[/"])/g, (slash) => '/'.repeat(slash.length)),
  )
}

/** Strict JSON with no name given twice, as nearly every file is, needs none of the slow search for faults. */
function readPlain(text: string): { value: unknown } | undefined {
  let [depth, names] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const sign = text[at]
    if (sign === '"') while (++at < text.length && text[at] !== '"') at += Number(text[at] === '\\')
    else if (sign === ':') names++
    else if (sign === '}' || sign === ']') depth--
    else if ((sign === '{' || sign === '[') && ++depth > MAX_DEPTH) return undefined
  }
  try {
    const value: unknown = JSON.parse(text)
    return countNames(value) === names ? { value } : undefined
  } catch {
    return undefined
  }
}

function countNames(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  const parts: unknown[] = Array.isArray(value) ? value : Object.values(value)
  return parts.reduce<number>((sum, part) => sum + countNames(part), parts === value ? 0 : parts.length)
}

function checkSyntax(text: string, file: string): { hasComments: boolean } {
  let hasComments = false
  const open: Set<string>[] = []
  const refuse = (reason: string, offset: number): never => {
    throw new InputError(file, `${reason}.`, placeAt(text, offset))
  }
  const begin = (offset: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) refuse(`values are nested more than ${MAX_DEPTH} deep`, offset)
  }
  const end = (): void => void open.pop()
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, offset) {
        if (open.at(-1)?.has(key)) refuse(`"${key}" is given twice`, offset)
        open.at(-1)?.add(key)
      },
      onComment: () => void (hasComments = true),
      onError: (code, offset) =>
        refuse(SYNTAX_FAULTS[printParseErrorCode(code)] ?? 'this is not valid JSON', offset),
    },
    OPTIONS,
  )
  return { hasComments }
}

function parse(text: string, tree: () => Node | undefined): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // The round trip gives ordinary objects, where the lenient reader's have no prototype.
    const root = tree()
    return root && JSON.parse(JSON.stringify(getNodeValue(root)))
  }
}

function placeAt(text: string, offset: number): TextPlace {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/)
  return { line: lines.length, column: lines[lines.length - 1].length + 1 }
}
