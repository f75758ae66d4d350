// Emscripten lays memory out as static data, a stack of megabytes that is nearly all untouched, and then the heap.

const PAGE = 4096
/** Static data that is still zero cannot be told from the stack, so this much of the gap counts as data. */
const ZEROED_DATA = 64 * 1024

/** The parts of a machine's memory that hold its state. */
export interface Layout {
  dataEnd: number
  heapStart: number
}

/** Of a machine that has just started, in which the longest gap is the stack. */
export function layoutOf(memory: ArrayBuffer): Layout {
  const used = usedPages(memory)
  const gaps = used.slice(1).map((page, at) => page - used[at])
  const stack = gaps.indexOf(Math.max(...gaps))
  return { dataEnd: used[stack] + PAGE + ZEROED_DATA, heapStart: used[stack + 1] }
}

/** Copies the machine's state, and gives a function that puts it back. */
export function takeImage(memory: ArrayBuffer, { dataEnd, heapStart }: Layout): () => void {
  const bytes = new Uint8Array(memory)
  // The allocator keeps a header after its last block, so nothing in use lies beyond the last page that is not zero.
  const heapEnd = (usedPages(memory).at(-1) ?? 0) + PAGE
  const [data, heap] = [bytes.slice(0, dataEnd), bytes.slice(heapStart, heapEnd)]
  return () => {
    bytes.set(data)
    bytes.set(heap, heapStart)
  }
}

/** Where each page that is not all zero begins. */
function usedPages(memory: ArrayBuffer): number[] {
  const words = new Int32Array(memory)
  const perPage = PAGE / words.BYTES_PER_ELEMENT
  const used: number[] = []
  for (let start = 0; start < words.length; start += perPage) {
    let at = start
    while (at < start + perPage && words[at] === 0) at++
    if (at < start + perPage) used.push(start * words.BYTES_PER_ELEMENT)
  }
  return used
}
