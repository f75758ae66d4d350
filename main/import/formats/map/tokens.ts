import { decodeText } from '../../../../core/level/decode-text.ts'
import type { InputError, TextPlace } from '../../../../core/level/input-error.ts'
import { cutShort, damaged, notFinite } from '../../faults.ts'

const GAP = /[\s\0]+|(?:\/\/|;).*/y
const WORD = /\S+/y
const NUMBER = /[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?(?=[\s)\]}]|$)/iy
/** A backslash before the closing quote ends a Windows path more often than it escapes. */
const QUOTED = /"(?:\\"(?![ \t]*(?:$|\}))|[^"]){0,65536}"/my

/** The words, numbers and brackets of a map. Asking for one that is not there is an error with its line. */
export class MapTokens {
  private readonly file: string
  private readonly text: string
  private at = 0

  constructor(file: string, bytes: Buffer) {
    this.file = file
    this.text = decodeText(bytes)
  }

  /** The first character of the next token, or '' at the end. */
  peek(): string {
    while (this.match(GAP));
    return this.text.charAt(this.at)
  }

  take(bracket: string): boolean {
    if (this.peek() !== bracket) return false
    this.at++
    return true
  }

  expect(bracket: string): void {
    if (!this.take(bracket)) throw this.expected(`"${bracket}"`)
  }

  word(): string {
    return this.need(WORD, 'a name')
  }

  quoted(): string {
    return this.need(QUOTED, 'text in quotes').slice(1, -1)
  }

  number(): number {
    const value = Number(this.need(NUMBER, 'a number').replace(',', '.'))
    if (!Number.isFinite(value)) throw notFinite(this.file, this.place())
    return value
  }

  numbersLeft(): number[] {
    const numbers: number[] = []
    while (/[-+\d.]/.test(this.peek())) numbers.push(this.number())
    return numbers
  }

  place(): TextPlace {
    return { line: this.text.slice(0, this.at).split(/\r\n?|\n/).length }
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.at
    if (!pattern.test(this.text)) return false
    this.at = pattern.lastIndex
    return true
  }

  private need(pattern: RegExp, what: string): string {
    this.peek()
    const start = this.at
    if (!this.match(pattern)) throw this.expected(what)
    return this.text.slice(start, this.at)
  }

  private expected(what: string): InputError {
    const rest = this.text.slice(this.at)
    if (!rest.includes('}')) return cutShort(this.file, `it ends where ${what} should be`, this.place())
    const [found] = rest.slice(0, 24).split(/\s/)
    if (/^[-+]?(nan|inf|1\.#)/i.test(found)) return notFinite(this.file, this.place())
    return damaged(this.file, `expected ${what} but found "${found.replace(/\p{C}/gu, '?')}"`, this.place())
  }
}
