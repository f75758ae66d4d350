const NONE: readonly number[] = []

/** Numbers written and then read in the same order. Work passes between threads in this form. */
export class Tape {
  numbers: Float64Array<ArrayBuffer>
  at = 0

  constructor(numbers = new Float64Array(1024)) {
    this.numbers = numbers
  }

  /** Makes room for this many, and gives the place of the first. */
  reserve(count: number): number {
    if (this.at + count > this.numbers.length) this.numbers = grown(this.numbers, 2 * (this.at + count))
    return this.skip(count)
  }

  write(value: number): void {
    const at = this.reserve(1)
    this.numbers[at] = value
  }

  writeList(values: readonly number[]): void {
    this.write(values.length)
    for (const value of values) this.write(value)
  }

  /** A copy of what was written. The tape is then empty. */
  take(): Float64Array<ArrayBuffer> {
    const written = this.numbers.slice(0, this.at)
    this.at = 0
    return written
  }

  get isRead(): boolean {
    return this.at >= this.numbers.length
  }

  /** Gives the place of the first that was skipped. */
  skip(count: number): number {
    this.at += count
    return this.at - count
  }

  /** A whole number. */
  read(): number {
    return this.numbers[this.at++] | 0
  }

  readList(): readonly number[] {
    const count = this.read()
    if (count === 0) return NONE
    const values: number[] = []
    for (let n = 0; n < count; n++) values.push(this.read())
    return values
  }
}

export function grown<T extends Float64Array | Int32Array | Uint16Array | Uint8Array>(
  array: T,
  length: number,
): T {
  const larger = new (array.constructor as new (length: number) => T)(length)
  larger.set(array)
  return larger
}
