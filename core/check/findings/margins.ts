import { centreOf } from '../../geometry/bounds.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import type { Margin } from '../races/shortfalls.ts'
import { rounded, type Race } from '../report.ts'

export function describeMargin({ gate, allowed, needed }: Margin): Race {
  const { bars, carries } = traitsOf(gate.role)
  const goes = bars ? 'shuts' : carries ? 'is out of reach' : 'can no longer be passed'
  // Two times that differ are not to read the same.
  const digits = allowed.toFixed(1) === needed.toFixed(1) ? 2 : 1
  const [one, other] = [allowed, needed].map((seconds) => seconds.toFixed(digits))
  return {
    object: gate.id,
    position: rounded(centreOf(gate.bounds)),
    allowed: Number(one),
    needed: Number(other),
    text: `"${gate.id}" ${goes} after ${one} s; the fastest run takes ${other} s`,
  }
}
