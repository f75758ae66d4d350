import type { Nearest } from '../geometry/nearest.ts'
import { Point } from '../geometry/point.ts'
import type { Parts } from './parts.ts'
import type { Touch } from './world.ts'

export type ContactKind = 'floor' | 'wall' | 'ceiling'

export interface Contact extends Touch {
  /** A floor is whatever bore the walker, even the steep nose of a stair. */
  kind: ContactKind
}

class ReusedContact implements Contact {
  readonly point = new Point()
  readonly normal = new Point()
  triangle = 0
  object = 0
  kind: ContactKind = 'floor'
}

/** The contacts of one step, one for each triangle and kind, in storage that the next step reuses. */
export class ContactList {
  count = 0
  private readonly parts: Parts
  private readonly pool: ReusedContact[] = []
  /** A list of each length, since resizing one would allocate. */
  private readonly lists: Contact[][] = []

  constructor(parts: Parts) {
    this.parts = parts
  }

  get list(): readonly Contact[] {
    return (this.lists[this.count] ??= this.pool.slice(0, this.count))
  }

  add({ point, normal }: Nearest, triangle: number, kind: ContactKind): void {
    const { pool } = this
    let at = 0
    while (at < this.count && (pool[at].triangle !== triangle || pool[at].kind !== kind)) at++
    if (at === pool.length) pool.push(new ReusedContact())
    if (at === this.count) this.count++
    const contact = pool[at]
    contact.point.copy(point)
    contact.normal.copy(normal)
    contact.triangle = triangle
    contact.object = this.parts.objectOf(triangle)
    contact.kind = kind
  }

  lastWall(): Contact | undefined {
    for (let at = this.count - 1; at >= 0; at--) if (this.pool[at].kind === 'wall') return this.pool[at]
    return undefined
  }
}
