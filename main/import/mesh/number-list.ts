export type Numbers = Float32Array | Float64Array | Int32Array | Uint32Array

/** A typed array that grows. */
export class NumberList<Items extends Numbers> {
  length = 0
  private items: Items
  private readonly Kind: new (length: number) => Items

  constructor(Kind: new (length: number) => Items, capacity = 12) {
    this.Kind = Kind
    this.items = new Kind(capacity)
  }

  push(a: number): void {
    if (this.length === this.items.length) this.grow()
    this.items[this.length++] = a
  }

  push3(a: number, b: number, c: number): void {
    if (this.length + 3 > this.items.length) this.grow()
    const { items, length } = this
    items[length] = a
    items[length + 1] = b
    items[length + 2] = c
    this.length = length + 3
  }

  /** Shares the list's memory. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items
  }

  private grow(): void {
    const items = new this.Kind(this.items.length * 2 + 12)
    items.set(this.items)
    this.items = items
  }
}
