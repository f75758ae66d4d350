import { compose, fromPose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { FullRole } from '../schema/roles.ts'
import { cylinderMesh } from '../shapes/cylinder.ts'
import { prism } from '../shapes/prism.ts'
import { darker, facesOf, inkOn, type Blank, type Outfit } from './parts.ts'

type Dial = Extract<FullRole, { type: 'dial' }>

const POINTER = '#d8342c'
const FACING_OUT = fromPose({ rotation: [90, 0, 0] })

export function symbolAt({ symbols = [] }: { symbols?: string[] }, position: number): string {
  return symbols.at(position) || String(position)
}

/** A wheel with its symbols round the rim. The one at the position `top` is upright, under the pointer. */
export function dialOutfit({ size: [width, height, depth], colour }: Blank, role: Dial, top: number): Outfit {
  const radius = Math.min(width, height) / 2
  const disc = (share: number, deep: number, sides: number): TriangleMesh =>
    cylinderMesh({ type: 'cylinder', size: [2 * radius * share, deep, 2 * radius * share], sides })
  const pointer = prism(
    [
      [0, radius * 0.86],
      [radius * 0.17, radius * 1.2],
      [-radius * 0.17, radius * 1.2],
    ],
    'y',
    depth,
  )
  const face = depth * 0.6
  const { positions } = role
  const tall = radius * Math.min(0.46, 5 / positions)
  const middle = radius * 0.88 - tall / 2
  const wide = Math.min(radius * 0.7, (2 * Math.PI * (middle - tall / 4) * 0.9) / positions)
  const letterings = facesOf(face).flatMap((side, isBack) =>
    Array.from({ length: positions }, (_, position) => {
      // It turns clockwise as seen from the front, so the next symbol waits to the left.
      const turn = ((isBack ? -360 : 360) * (position - top)) / positions
      const round = compose(fromPose({ rotation: [0, 0, turn] }), fromPose({ position: [0, middle, 0] }))
      const text = symbolAt(role, position)
      return { text, colour: inkOn(colour), width: wide, height: tall, at: compose(side, round) }
    }),
  )
  const trim = mergeMeshes([disc(1, face * 0.8, 40), disc(0.26, depth, 8)])
  return {
    parts: [
      { mesh: transformMesh(FACING_OUT, disc(0.93, face, 40)), colour },
      { mesh: transformMesh(FACING_OUT, trim), colour: darker(colour) },
      { mesh: transformMesh(FACING_OUT, pointer), colour: POINTER, fixed: true },
    ],
    letterings,
  }
}
