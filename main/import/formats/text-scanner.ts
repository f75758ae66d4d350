import { decodeText, utf16Encoding } from '../../../core/level/decode-text.ts'
import type { InputError, TextPlace } from '../../../core/level/input-error.ts'
import { cutShort, damaged, notFinite } from '../faults.ts'

const code = (character: string): number => character.charCodeAt(0)
const [LINE_FEED, RETURN, SPACE, HASH, PLUS, COMMA, MINUS, DOT, ZERO, NINE, BACKSLASH, LOWER_E] = [
  ...'\n\r #+,-.09\\e',
].map(code)
const LOWER_CASE_BIT = 32
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

/** Reads words and numbers straight from a text file's bytes, with no string made for a line. */
export class TextScanner {
  at = 0
  readonly bytes: Buffer
  readonly file: string

  constructor(file: string, bytes: Buffer) {
    this.file = file
    this.bytes = utf16Encoding(bytes) ? Buffer.from(decodeText(bytes)) : bytes
    if (this.bytes[0] === 0xef && this.bytes[1] === 0xbb && this.bytes[2] === 0xbf) this.at = 3
  }

  /** The byte at hand, or a line feed past the end. */
  peek(): number {
    return this.at < this.bytes.length ? this.bytes[this.at] : LINE_FEED
  }

  /** Moves to the next word on any line, and says whether there is one. */
  skipBlank(): boolean {
    const { bytes } = this
    let { at } = this
    while (at < bytes.length && bytes[at] <= SPACE) at++
    this.at = at
    return at < bytes.length
  }

  /** Moves to the next word of this line, which a final backslash continues, and says whether there is one. */
  moreOnLine(): boolean {
    for (; ; this.at++) {
      const byte = this.peek()
      if (byte === LINE_FEED || byte === RETURN || byte === HASH) return false
      if (byte > SPACE && !(byte === BACKSLASH && this.passContinuation())) return true
    }
  }

  skipLine(): void {
    const { bytes } = this
    let { at } = this
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++
    this.at = at
  }

  restOfLine(): string {
    const start = this.at
    this.skipLine()
    return decodeText(this.bytes.subarray(start, this.at)).trim()
  }

  skipWord(): void {
    while (this.peek() > SPACE) this.at++
  }

  word(): string {
    const start = this.at
    this.skipWord()
    return decodeText(this.bytes.subarray(start, Math.min(this.at, start + 1024)))
  }

  /** Passes the word at hand if it is this one, in any letter case. */
  takeWord(lowerCase: string): boolean {
    const { bytes, at } = this
    const end = at + lowerCase.length
    if (end > bytes.length || (end < bytes.length && bytes[end] > SPACE)) return false
    for (let letter = 0; letter < lowerCase.length; letter++) {
      if ((bytes[at + letter] | LOWER_CASE_BIT) !== (lowerCase.charCodeAt(letter) | LOWER_CASE_BIT))
        return false
    }
    this.at = end
    return true
  }

  take(byte: number): boolean {
    if (this.peek() !== byte) return false
    this.at++
    return true
  }

  /** Digits with an optional sign, or NaN if there are none. */
  integer(): number {
    const negative = this.take(MINUS)
    if (!negative) this.take(PLUS)
    const { bytes, at: start } = this
    let at = start
    let value = 0
    for (; at < bytes.length && bytes[at] >= ZERO && bytes[at] <= NINE; at++)
      value = value * 10 + bytes[at] - ZERO
    this.at = at
    return at === start ? NaN : negative ? -value : value
  }

  /** The word at hand as a number, with a decimal point or comma. NaN, and no move, if it is not one. */
  number(): number {
    const { bytes, at: start } = this
    const negative = this.take(MINUS)
    if (!negative) this.take(PLUS)
    let { at } = this
    let digits = 0
    let value = 0
    let point = -1
    for (; at < bytes.length; at++) {
      const byte = bytes[at]
      if (byte >= ZERO && byte <= NINE) {
        value = value * 10 + (byte - ZERO)
        digits++
      } else if (point < 0 && (byte === DOT || byte === COMMA)) point = digits
      else break
    }
    this.at = at
    let power = point < 0 ? 0 : point - digits
    if ((this.peek() | LOWER_CASE_BIT) === LOWER_E) {
      this.at++
      power += this.integer()
    }
    const next = this.peek()
    const ended = next <= SPACE || this.take(COMMA) || next === BACKSLASH || next === HASH
    // "1.#INF" and "1.#QNAN" are how some C libraries print what is not a number.
    if (digits === 0 || !ended || (next === HASH && bytes[this.at - 1] === DOT) || Number.isNaN(power)) {
      this.at = start
      return NaN
    }
    const size = power <= 0 && power >= -22 ? value / POWERS_OF_TEN[-power] : value * 10 ** power
    return negative ? -size : size
  }

  /** The next number on this line, which must be there and be finite. */
  coordinate(): number {
    const value = this.moreOnLine() ? this.number() : NaN
    if (Number.isFinite(value)) return value
    const infinite = !Number.isNaN(value) || this.takeNonFinite()
    throw infinite ? notFinite(this.file, this.place()) : this.expected('a number')
  }

  /** Passes the word at hand if it is how some program spells infinity or not-a-number. */
  takeNonFinite(): boolean {
    const start = this.at
    if (/^[-+]?(nan|inf|1\.#)/i.test(this.word())) return true
    this.at = start
    return false
  }

  expected(what: string): InputError {
    const place = this.place()
    const found = this.word().slice(0, 24).replace(/\p{C}/gu, '?')
    if (!this.skipBlank()) return cutShort(this.file, `it ends where ${what} should be`, place)
    return damaged(
      this.file,
      `expected ${what} but found ${found ? `"${found}"` : 'the end of the line'}`,
      place,
    )
  }

  place(): TextPlace {
    const { bytes } = this
    let line = 1
    for (let at = 0; at < this.at; at++) {
      if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) line++
    }
    return { line }
  }

  /** From a backslash that ends its line, moves to the last byte of that line's ending. */
  private passContinuation(): boolean {
    const { bytes } = this
    let at = this.at + 1
    while (bytes[at] <= SPACE && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++
    if (bytes[at] !== LINE_FEED && bytes[at] !== RETURN) return false
    this.at = bytes[at] === RETURN && bytes[at + 1] === LINE_FEED ? at + 1 : at
    return true
  }
}
