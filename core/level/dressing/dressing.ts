import { determinant, type Transform } from '../../geometry/transform.ts'
import { cross, length, scale, vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { isTextured, paintOf } from '../materials/paint.ts'
import type { Placed } from '../placement.ts'
import { roleSchema, type FullRole, type RoleType } from '../schema/roles.ts'
import { isBlockout } from '../shapes/shapes.ts'
import { crateOutfit } from './crate.ts'
import { dialOutfit } from './dial.ts'
import { ladderOutfit } from './ladder.ts'
import type { Blank, Outfit } from './parts.ts'
import { signOutfit } from './sign.ts'

/** How a role makes a plain shape look like what it is. The editor and the export both draw this. It never collides. */
export interface Dressing extends Outfit {
  /** From the outfit's space to the object's own. */
  frame: Transform
  /** The same for any two with the same outfit. */
  key: string
}

interface Tailor<R extends FullRole = FullRole> {
  shapes: string[]
  /** Where the object's material has none. */
  colour: string
  /** Its Y stays up. Otherwise its face is across its thinnest side, whichever that is. */
  upright?: true
  /** A texture is the designer's own look for it. */
  yieldsToTexture?: true
  make(blank: Blank, role: R, atStart: boolean): Outfit
}

const TAILORS: { [T in RoleType]?: Tailor<Extract<FullRole, { type: T }>> } = {
  ladder: { shapes: ['box'], colour: '#d9a441', upright: true, make: ladderOutfit },
  crate: { shapes: ['box'], colour: '#c08f55', upright: true, yieldsToTexture: true, make: crateOutfit },
  dial: {
    shapes: ['box', 'cylinder'],
    colour: '#e3cf9a',
    make: (blank, role, atStart) => dialOutfit(blank, role, atStart ? role.start % role.positions : 0),
  },
  sign: { shapes: ['box', 'cylinder'], colour: '#b9bcc2', make: signOutfit },
}

/** With `atStart`, as it looks when the game begins. Without, as it is baked, for a game to move from there. */
export function dressingOf({ object, transform }: Placed, atStart = false): Dressing | undefined {
  const { role, shape, material } = object
  const tailor: Tailor | undefined = role && TAILORS[role.type]
  if (!tailor || !isBlockout(shape) || !tailor.shapes.includes(shape.type)) return undefined
  if (tailor.yieldsToTexture && (isTextured(material) || object.faces)) return undefined

  const axes = [transform.x, transform.y, transform.z]
  const sides = shape.size.map((side, axis) => side * length(axes[axis]))
  const [out, up] = facing(axes, sides, tailor.upright === true)
  const unit = (axis: number, sign = 1): Vec3 =>
    scale(vec3(+(axis === 0), +(axis === 1), +(axis === 2)), sign)
  const across = 3 - out - up
  const isFlat = Math.abs(axes[up].y) < 1e-6
  // What lies flat is read from its +Z side.
  const y = unit(up, isFlat ? (up === 2 ? -1 : 1) : Math.sign(axes[up].y))
  // Text reads the right way round on a mirrored object too.
  const x = scale(cross(y, unit(out)), Math.sign(determinant(transform)))
  const frame = {
    x: scale(x, 1 / length(axes[across])),
    y: scale(y, 1 / length(axes[up])),
    z: unit(out, 1 / length(axes[out])),
    origin: vec3(),
  }
  const size = [across, up, out].map((axis) => Math.round(sides[axis] * 1e6) / 1e6 || 1e-6) as Triple
  const blank = {
    size,
    colour: isTextured(material) ? paintOf(material).colour : (material?.color ?? tailor.colour),
  }
  const key = JSON.stringify([blank, role, atStart])
  return { ...tailor.make(blank, roleSchema.parse(role), atStart), frame, key }
}

/** Which of the object's axes points out of its face, and which is up on that face. */
function facing(axes: Vec3[], sides: number[], upright: boolean): [out: number, up: number] {
  const choices = upright ? [2, 0] : [2, 1, 0]
  const thinnest = Math.min(...choices.map((axis) => sides[axis]))
  // Z comes first among equals, as it does for the axis that a dial turns about.
  const out = choices.find((axis) => sides[axis] <= thinnest + 1e-6) ?? 2
  const [usual, other] = out === 1 ? [2, 0] : [1, 2 - out]
  const rise = (axis: number): number => Math.abs(axes[axis].y) / length(axes[axis])
  return [out, !upright && rise(other) > rise(usual) + 1e-6 ? other : usual]
}
