/** Gives each distinct list of numbers a number of its own. The empty list is 0. */
export class Lists {
  all: (readonly number[])[] = [[]]
  private numbers = new Map<string, number>()

  /** Each list keeps its number. */
  renumber(change: (list: readonly number[]) => number[]): void {
    this.all = this.all.map(change)
    this.numbers = new Map(this.all.map((list, number) => [list.join(), number]))
  }

  numberOf(list: readonly number[]): number {
    if (list.length === 0) return 0
    const key = list.join()
    let number = this.numbers.get(key)
    if (number === undefined) this.numbers.set(key, (number = this.all.push(list.slice()) - 1))
    return number
  }
}
