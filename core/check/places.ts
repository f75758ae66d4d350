import { distance, type Vec3 } from '../geometry/vec3.ts'
import { append } from './append.ts'

const AROUND = [-1, 0, 1]

/** Things at places, found by nearness. */
export class Places<T> {
  private readonly cells = new Map<string, { at: Vec3; value: T }[]>()
  private readonly reach: number

  constructor(reach: number) {
    this.reach = reach
  }

  add(at: Vec3, value: T): void {
    append(this.cells, cellOf(at, this.reach).join(), { at, value })
  }

  /** Those within its reach, nearest first. */
  near(at: Vec3): T[] {
    const [x, y, z] = cellOf(at, this.reach)
    const found: { gap: number; value: T }[] = []
    for (const dx of AROUND) {
      for (const dy of AROUND) {
        for (const dz of AROUND) {
          for (const other of this.cells.get(`${x + dx},${y + dy},${z + dz}`) ?? []) {
            const gap = distance(at, other.at)
            if (gap <= this.reach) found.push({ gap, value: other.value })
          }
        }
      }
    }
    return found.sort((a, b) => a.gap - b.gap).map(({ value }) => value)
  }
}

function cellOf({ x, y, z }: Vec3, size: number): number[] {
  return [Math.floor(x / size), Math.floor(y / size), Math.floor(z / size)]
}

/** Chains together items that are about `reach` apart or nearer. Groups are in the order of their first items. */
export function clustersOf<T>(items: T[], placeOf: (item: T) => Vec3, reach: number): T[][] {
  // Crowds are thinned first, so that the work does not grow with the square of their size.
  const crowds = new Map<string, T[]>()
  for (const item of items) append(crowds, cellOf(placeOf(item), reach / 4).join(), item)
  const places = new Places<T[]>(reach)
  for (const crowd of crowds.values()) places.add(placeOf(crowd[0]), crowd)

  const left = new Set(crowds.values())
  const clusters: T[][] = []
  for (const first of left) {
    const joined = new Set([first])
    for (const crowd of joined) {
      left.delete(crowd)
      for (const other of places.near(placeOf(crowd[0]))) joined.add(other)
    }
    clusters.push([...joined].flat())
  }
  return clusters
}

/** Reaches further and further, until there are no more groups than this. */
export function fewClustersOf<T>(items: T[], placeOf: (item: T) => Vec3, reach: number, most: number): T[][] {
  const clusters = clustersOf(items, placeOf, reach)
  return clusters.length <= most ? clusters : fewClustersOf(items, placeOf, reach * 1.5, most)
}
