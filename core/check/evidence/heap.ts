/** Whole numbers, cheapest first. Equal costs come out in an order that depends only on how they went in. */
export class Heap {
  private readonly items: number[] = []
  private readonly costs: number[] = []

  get size(): number {
    return this.items.length
  }

  push(item: number, cost: number): void {
    const { items, costs } = this
    let at = items.length
    for (; at > 0 && costs[(at - 1) >> 1] > cost; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1]
      costs[at] = costs[(at - 1) >> 1]
    }
    items[at] = item
    costs[at] = cost
  }

  pop(): number {
    const { items, costs } = this
    const cheapest = items[0]
    const last = items.length - 1
    let at = 0
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && costs[child + 1] < costs[child]) child++
      if (costs[child] >= costs[last]) break
      items[at] = items[child]
      costs[at] = costs[child]
    }
    items[at] = items[last]
    costs[at] = costs[last]
    items.pop()
    costs.pop()
    return cheapest
  }
}
