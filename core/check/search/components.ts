/** A directed graph as linked lists of edges, which end at -1. `target` gives a negative for one to ignore. */
export interface Digraph {
  count: number
  first: ArrayLike<number>
  next: ArrayLike<number>
  target: (edge: number) => number
}

/** Numbers the sets of nodes that can all reach each other. This is Tarjan's method, without recursion. */
export function strongComponents({ count, first, next, target }: Digraph): { of: Int32Array; count: number } {
  const of = new Int32Array(count).fill(-1)
  // Each node's place in the order of visiting, from 1, and the earliest that it is known to reach.
  const order = new Int32Array(count)
  const low = new Int32Array(count)
  const edgeAt = new Int32Array(count)
  const path = new Int32Array(count)
  const unplaced = new Int32Array(count)
  let [visited, depth, waiting, components] = [0, 0, 0, 0]

  function visit(node: number): void {
    order[node] = low[node] = ++visited
    edgeAt[node] = first[node]
    path[depth++] = unplaced[waiting++] = node
  }

  for (let root = 0; root < count; root++) {
    if (order[root] === 0) visit(root)
    while (depth > 0) {
      const node = path[depth - 1]
      const edge = edgeAt[node]
      if (edge >= 0) {
        edgeAt[node] = next[edge]
        const other = target(edge)
        if (other < 0) continue
        if (order[other] === 0) visit(other)
        else if (of[other] < 0) low[node] = Math.min(low[node], order[other])
        continue
      }
      if (--depth > 0) low[path[depth - 1]] = Math.min(low[path[depth - 1]], low[node])
      if (low[node] !== order[node]) continue
      while (of[node] < 0) of[unplaced[--waiting]] = components
      components++
    }
  }
  return { of, count: components }
}
