import type { Point2 } from '../geometry/polygon.ts'
import type { Line } from './plan.ts'

/** Ends in the same millimetre are one corner. */
const PER_METRE = 1000
const ROW = 67_108_864

interface Corner {
  at: Point2
  /** Where the edges from it lead. */
  next: Corner[]
  arriving: number
  /** Its place in the chain that is being followed, or -1. */
  place: number
}

/** Joins directed edges end to end. Two that run opposite ways between the same corners cancel. */
export class Edges {
  private readonly corners = new Map<number, Corner>()
  private origin: Point2 | undefined

  /** Gives false if it cancelled an earlier one. */
  add(from: Point2, to: Point2): boolean {
    const [a, b] = [this.cornerAt(from), this.cornerAt(to)]
    if (a === b) return true
    const opposite = b.next.indexOf(a)
    if (opposite >= 0) {
      b.next.splice(opposite, 1)
      a.arriving--
      return false
    }
    a.next.push(b)
    b.arriving++
    return true
  }

  /** Uses the edges up. No loop passes a corner twice. */
  chain(): { loops: Line[]; lines: Line[] } {
    const loops: Line[] = []
    const lines: Line[] = []
    function follow(start: Corner): void {
      const path = [start]
      start.place = 0
      for (let next = start.next.pop(); next; next = next.next.pop()) {
        next.arriving--
        if (next.place < 0) next.place = path.push(next) - 1
        else loops.push([next.at, ...leave(path.splice(next.place + 1))])
      }
      const rest = leave(path)
      if (rest.length > 1) lines.push(rest)
    }
    // Loose ends first, so that an open line comes out whole.
    for (const corner of this.corners.values()) while (corner.next.length > corner.arriving) follow(corner)
    for (const corner of this.corners.values()) while (corner.next.length > 0) follow(corner)
    return { loops, lines }
  }

  private cornerAt(at: Point2): Corner {
    const [x, z] = (this.origin ??= [Math.round(at[0]), Math.round(at[1])])
    const key = Math.round((at[0] - x) * PER_METRE) * ROW + Math.round((at[1] - z) * PER_METRE)
    let corner = this.corners.get(key)
    if (!corner) this.corners.set(key, (corner = { at, next: [], arriving: 0, place: -1 }))
    return corner
  }
}

function leave(corners: Corner[]): Line {
  for (const corner of corners) corner.place = -1
  return corners.map(({ at }) => at)
}
