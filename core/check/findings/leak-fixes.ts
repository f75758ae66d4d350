import { boundsOf, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { toTriple, type Triple } from '../../geometry/vec3.ts'
import { tidy, tidyTriple } from '../../level/edits/objects.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { tilesOf, type PaintedCell } from '../../level/shapes/painted.ts'
import { degreesBetween, xOf, zOf } from '../ground/heading.ts'
import { MOVE } from '../ground/move.ts'
import type { Fix } from '../report.ts'
import { Places } from '../places.ts'
import type { Results } from './results.ts'
import type { Fall } from './falls.ts'

/** A hole up to this many radii across gets a lid. A wider one gets a fence. */
const WIDEST_LID = 12
const THICKNESS = 0.1

export function leakFixes(results: Results, falls: Fall[]): Fix[] {
  const hazard: Fix = { type: 'add', label: 'Cover with a hazard', object: hazardUnder(results, falls) }
  // Where the ground itself goes, a fence would stand in the player's way and hold nobody.
  const stepped = falls.filter(({ edge }) => results.survey.moveOf(edge).kind !== MOVE.wait)
  if (stepped.length === 0) return [hazard]
  const blocker = lidOver(results, stepped) ?? fenceAlong(results, stepped)
  return [{ type: 'add', label: 'Plug with a blocker', object: blocker }, hazard]
}

function lidOver({ survey }: Results, falls: Fall[]): LevelObject | undefined {
  const { radius, stepHeight } = survey.gauge
  const drops = falls.filter(({ leaps }) => !leaps)
  const headings = drops.map(({ edge }) => survey.moveOf(edge).heading)
  const bounds = boundsOf(drops.flatMap(({ at }) => toTriple(at)))
  const [width, rise, depth] = sizeOf(bounds)
  if (drops.length === 0 || Math.max(width, depth) > WIDEST_LID * radius || rise > stepHeight)
    return undefined
  const [x, , z] = centreOf(bounds)
  const inwards = drops.every(
    ({ at }, n) => (x - at.x) * xOf(headings[n]) + (z - at.z) * zOf(headings[n]) > -radius / 2,
  )
  if (!inwards || !headings.some((heading) => degreesBetween(heading, headings[0]) > 120)) return undefined
  const size: Triple = [width + 2 * radius, THICKNESS, depth + 2 * radius]
  return box('leak-plug', 'blocker', [x, bounds.max[1] - THICKNESS / 2, z], size)
}

/** Just beyond each place where the player leaves the ground, and too high to jump. */
function fenceAlong({ survey }: Results, falls: Fall[]): LevelObject {
  const { radius, height, jumpHeight, jumpRange } = survey.gauge
  const drops = new Places<true>(Math.max(jumpRange, radius))
  for (const { at, leaps } of falls) if (!leaps) drops.add(at, true)
  const cell = tidy(radius * 0.8, 2)
  const cells = new Map<string, PaintedCell>()
  for (const { at, edge, leaps } of falls) {
    if (leaps && drops.near(at).length > 0) continue
    const heading = survey.moveOf(edge).heading
    const [aheadX, aheadZ] = [xOf(heading), zOf(heading)]
    for (const aside of [-1, -0.5, 0, 0.5, 1]) {
      const x = Math.floor((at.x + (aheadX * 0.6 + aheadZ * aside) * radius) / cell)
      const z = Math.floor((at.z + (aheadZ * 0.6 - aheadX * aside) * radius) / cell)
      const y = Math.floor(at.y * 2) / 2
      cells.set(`${x} ${y} ${z}`, { x, z, y })
    }
  }
  const shape = {
    type: 'painted' as const,
    cell,
    height: tidy(height + 2 * jumpHeight + 1, 2),
    tiles: tilesOf([...cells.values()]),
  }
  return { id: 'leak-fence', shape, role: { type: 'blocker' } }
}

/** Just above where the world ends, and as wide as anyone could steer on the way down. */
function hazardUnder({ logic, survey }: Results, falls: Fall[]): LevelObject {
  const { speed, gravity, jumpHeight, jumpRange, spacing } = survey.gauge
  const bounds = boundsOf(falls.flatMap(({ at }) => toTriple(at)))
  const [width, , depth] = sizeOf(bounds)
  const [x, , z] = centreOf(bounds)
  const y = logic.outOfWorld + 0.5
  const drift =
    jumpRange / 2 +
    speed * Math.sqrt((2 * Math.max(0, bounds.max[1] + jumpHeight - y)) / gravity) +
    2 * spacing
  return box('leak-hazard', 'hazard', [x, y, z], [width + 2 * drift, 1, depth + 2 * drift])
}

function box(id: string, type: 'blocker' | 'hazard', position: Triple, size: Triple): LevelObject {
  return {
    id,
    position: tidyTriple(position, 3),
    shape: { type: 'box', size: tidyTriple(size, 2) },
    role: { type },
  }
}
