import { edgesRound } from '../../geometry/exact-hull.ts'
import { signedArea, type Point2 } from '../../geometry/polygon.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { FacedBuilder } from './faced-builder.ts'
import type { FacedMesh } from './faces.ts'
import type { RoomPlan } from './room-plan.ts'
import { triangulate } from './triangulate.ts'

/** `filled` gives the space in it as well as its walls. */
export function outlineRoomMesh(
  { outer, inner, thickness }: RoomPlan,
  height: number,
  kind: 'roofed' | 'open' | 'filled',
): FacedMesh {
  const builder = new FacedBuilder()
  const [bottom, top] = [-height / 2, height / 2]
  const [floor, ceiling] = [bottom + thickness, kind === 'open' ? top : top - thickness]
  const runsFromXToZ = signedArea(outer) > 0
  const at = ([x, z]: Point2, y: number): Triple => [x, y, z]
  const add = (face: string, corners: Triple[], isReversed: boolean): void =>
    builder.add(face, isReversed ? corners.toReversed() : corners)

  function addLid(face: string, ring: Point2[], y: number, facesUp: boolean): void {
    const corners = triangulate(ring).map((corner) => at(ring[corner], y))
    for (let first = 0; first < corners.length; first += 3)
      add(face, corners.slice(first, first + 3), facesUp)
  }
  function addBand(name: (wall: number) => string, low: Triple[], high: Triple[]): void {
    for (const [a, b] of edgesRound([...low.keys()]))
      add(name(a), [low[a], low[b], high[b], high[a]], runsFromXToZ)
  }
  const ring = (corners: Point2[], y: number): Triple[] => corners.map((corner) => at(corner, y))

  addLid('bottom', outer, bottom, false)
  addBand((wall) => wallName(wall), ring(outer, bottom), ring(outer, top))
  if (kind === 'open') addBand(() => 'top', ring(outer, top), ring(inner, top))
  else addLid('top', outer, top, true)
  if (kind === 'filled') return builder.mesh
  if (kind === 'roofed') addLid('ceiling', inner, ceiling, false)
  addBand((wall) => `inner-${wallName(wall)}`, ring(inner, ceiling), ring(inner, floor))
  addLid('floor', inner, floor, true)
  return builder.mesh
}

export function wallName(wall: number): string {
  return `wall-${wall + 1}`
}
