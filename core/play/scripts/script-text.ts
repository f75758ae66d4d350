import type { LevelObject } from '../../level/schema/object.ts'
import { isLamp } from '../roles/roles.ts'
import { eventsOf, HANDLER_NAMES, type ObjectEvent } from './listening.ts'

// These read a script as it is being typed, when it may not parse, so they go by its tokens alone.

/** Lines and columns count from 1, and `endColumn` is just past the last character. */
export interface TextSpan {
  line: number
  column: number
  endColumn: number
}

interface Token {
  text: string
  at: number
  /** How many brackets are open round it. */
  depth: number
}

const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/
const STRING = /'(?:\\[^]|[^'\\\n])*'?|"(?:\\[^]|[^"\\\n])*"?|`(?:\\[^]|[^`\\])*`?/
const PATTERN = /(?<=[(,=:!&|?]\s{0,9})\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\//
const WORD = /[\p{ID_Continue}$]+/u
const TOKEN = new RegExp(
  [COMMENT, STRING, PATTERN, WORD, /[-+*/%&|?=!<>]+|\S/].map(({ source }) => source).join('|'),
  'gu',
)

const CHANGING_METHODS = new Set('push pop shift unshift splice add set delete clear'.split(' '))
const ASSIGNMENT = /^(\+\+|--|([-+*/%]|&&|\|\||\?\?)?=[-+!]?)$/

function tokensOf(text: string): Token[] {
  const tokens: Token[] = []
  let depth = 0
  for (const { 0: token, index: at } of text.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue
    if (/^[)\]}]$/.test(token)) depth = Math.max(0, depth - 1)
    tokens.push({ text: token, at, depth })
    if (/^[([{]$/.test(token)) depth++
  }
  return tokens
}

function spanOf(text: string, token: Token): TextSpan {
  const lines = text.slice(0, token.at).split(/\r\n?|\n/)
  const column = lines[lines.length - 1].length + 1
  return { line: lines.length, column, endColumn: column + token.text.length }
}

/** Top-level variables that look as if they remember, but start afresh for each event. */
export function findHiddenState(text: string): (TextSpan & { name: string; message: string })[] {
  const tokens = tokensOf(text)
  return tokens.flatMap((keyword, at) => {
    const name = tokens.at(at + 1)
    const declares =
      keyword.depth === 0 &&
      name &&
      !['.', 'declare'].includes(tokens[at - 1]?.text) &&
      /^[\p{ID_Start}$_[{]/u.test(name.text)
    if (!declares) return []
    const mutable =
      keyword.text === 'let' ||
      keyword.text === 'var' ||
      (keyword.text === 'const' && isChanged(tokens, name.text))
    if (!mutable) return []
    const id = WORD.test(name.text) ? name.text : 'name'
    const message = `This starts afresh for each event, so it cannot remember anything. Add "${id}" to the level's variables, and use variables.${id}.`
    return [{ ...spanOf(text, name), name: id, message }]
  })
}

/** Whether, inside some brackets, a member of it is assigned to or a method that changes it is called. */
function isChanged(tokens: Token[], name: string): boolean {
  return tokens.some(({ text, depth }, at) => {
    if (text !== name || depth === 0 || tokens[at - 1]?.text === '.') return false
    let next = at + 1
    for (;;) {
      if (tokens[next]?.text === '.') next += 2
      else if (tokens[next]?.text === '[')
        next = tokens.findIndex((token, n) => n > next && token.depth <= depth) + 1 || tokens.length
      else break
    }
    if (next === at + 1 || next >= tokens.length) return false
    return (
      ASSIGNMENT.test(tokens[next].text) ||
      (tokens[next].text === '(' && CHANGING_METHODS.has(tokens[next - 1].text))
    )
  })
}

/** Each `on.…(id` for this object. `handler` is the function's name, and the span is of the id. */
export function findHandlers(text: string, id: string): (TextSpan & { handler: string })[] {
  const tokens = tokensOf(text)
  const names: string[] = [...Object.values(HANDLER_NAMES), 'useItem']
  return tokens.flatMap((token, at) => {
    const [dot, handler, open] = tokens.slice(at + 1, at + 4).map((next) => next.text)
    if (token.text !== 'on' || dot !== '.' || open !== '(' || !names.includes(handler)) return []
    const argument = tokens.at(at + (handler === 'useItem' ? 6 : 4))
    return argument && valueOf(argument) === id ? [{ ...spanOf(text, argument), handler }] : []
  })
}

/** Every string in a script's text, such as the sounds that it names. */
export function stringsIn(text: string): string[] {
  return tokensOf(text).flatMap((token) => valueOf(token) ?? [])
}

function valueOf({ text }: Token): string | undefined {
  return /^['"`]/.test(text)
    ? text.slice(1, -1).replace(/\\([^])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped))
    : undefined
}

/** The events that a handler can be written for, the usual one first. */
export function handlerEventsOf({
  role,
  light,
  sound,
}: Pick<LevelObject, 'role' | 'light' | 'sound'>): ObjectEvent[] {
  const lamp = isLamp({ role, light, sound })
  return role || lamp ? eventsOf(role, lamp) : []
}

/** Three lines, of which the second is for the designer to fill in. */
export function newHandlerText(id: string, event: ObjectEvent): string {
  const literal = `'${JSON.stringify(id)
    .slice(1, -1)
    .replace(/\\(.)|'/g, (all, escaped) => (escaped === '"' ? '"' : all === "'" ? "\\'" : all))}'`
  return `on.${HANDLER_NAMES[event]}(${literal}, (${event === 'arrive' ? 'stop' : ''}) => {\n  \n})\n`
}
