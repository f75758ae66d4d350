/** All the work of a search, counted in simulated ticks or what takes about as long. It never goes by the clock. */
export class Budget {
  readonly limit: number
  spent = 0

  constructor(limit: number) {
    this.limit = limit
  }

  get isSpent(): boolean {
    return this.spent >= this.limit
  }
}
