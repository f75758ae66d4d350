/** Gives each distinct list of numbers a number of its own. The empty list is 0. */
export class Lists {
  readonly all: (readonly number[])[] = [[]]
  private readonly numbers = new Map<string, number>()

  numberOf(list: readonly number[]): number {
    if (list.length === 0) return 0
    const key = list.join()
    let number = this.numbers.get(key)
    if (number === undefined) this.numbers.set(key, (number = this.all.push(list) - 1))
    return number
  }
}
