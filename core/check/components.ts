import { resized } from './ground/columns.ts'

const PLACED = 0x7fffffff

/** Finds the sets of nodes that can all reach each other. This is Tarjan's method, without recursion. */
export class StrongComponents {
  /** By node, its place in the order of visiting, from 1. It is kept between runs to save allocating it. */
  private order = new Int32Array(1024)

  /** Tells of each set that can be reached from the roots, after all the sets that it leads to. */
  find(
    roots: Iterable<number>,
    successorsOf: (node: number) => readonly number[],
    found: (members: number[]) => void,
  ): void {
    const visited: number[] = []
    const unplaced: number[] = []
    /** `low` is the earliest node in the order that it is known to reach. */
    const path: { node: number; low: number; successors: readonly number[]; next: number }[] = []
    const visit = (node: number): void => {
      if (node >= this.order.length) this.order = resized(this.order, 2 * node)
      this.order[node] = visited.push(node)
      unplaced.push(node)
      path.push({ node, low: visited.length, successors: successorsOf(node), next: 0 })
    }

    try {
      for (const root of roots) {
        if (!this.order[root]) visit(root)
        while (path.length > 0) {
          const top = path[path.length - 1]
          if (top.next < top.successors.length) {
            const other = top.successors[top.next++]
            if (this.order[other]) top.low = Math.min(top.low, this.order[other])
            else visit(other)
            continue
          }
          path.pop()
          if (path.length > 0) path[path.length - 1].low = Math.min(path[path.length - 1].low, top.low)
          if (top.low !== this.order[top.node]) continue
          const members = unplaced.splice(unplaced.lastIndexOf(top.node))
          for (const member of members) this.order[member] = PLACED
          found(members)
        }
      }
    } finally {
      for (const node of visited) this.order[node] = 0
    }
  }
}
