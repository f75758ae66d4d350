import { Box, Cylinder, House, TriangleRight, createLucideIcon, type LucideIcon } from 'lucide-react'
import { MathUtils, Vector3, type Box3 } from 'three'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { tidy, tidyTriple, withFields } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { roomSchema } from '../../../../core/level/shapes/room.ts'
import type { BlockoutShape } from '../../../../core/level/shapes/shapes.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Sheet } from './sheet.ts'

export const roomsHaveCeilings = defineSetting('blockout.ceiling', false)
export const ROOM_HEIGHT = 3

/** The space that has been dragged out, in its sheet's own space. */
export interface Draft {
  sheet: Sheet
  box: Box3
  /** The level direction, along an axis, in which it was dragged. */
  heading: Vector3
}

type Body = Omit<LevelObject, 'id'>

export interface ShapeKind {
  type: BlockoutShape['type']
  label: string
  icon: LucideIcon
  key: string
  family: string
  hint: string
  /** It can stand out from a wall or hang from a ceiling. */
  onWalls: boolean
  /** Until the designer gives another. `run` is its length in the direction dragged. */
  usualHeight: (run: number) => number
  build: (draft: Draft) => Body
}

const Stairs = createLucideIcon('stairs', [['path', { d: 'M3 20v-5h6v-5h6V5h6v15z', key: 'flight' }]])
const Arch = createLucideIcon('arch', [
  ['path', { d: 'M3 21V12a9 9 0 0 1 18 0v9h-5v-9a4 4 0 0 0-8 0v9z', key: 'ring' }],
])
const Spiral = createLucideIcon('spiral-stairs', [
  ['path', { d: 'M12 21a9 9 0 1 0-9-9h9zM12 3v9h9M18.4 5.6 12 12l6.4 6.4M5.6 5.6 12 12', key: 'steps' }],
])
const THEN_HEIGHT = 'then move to set the height and click.'
const WALL_THICKNESS = roomSchema.shape.thickness.parse(undefined)

/** A shape that fills a box of a sheet. Its `size` is given along the shape's own axes. */
export function filling(
  { sheet, box }: Pick<Draft, 'sheet' | 'box'>,
  shape: BlockoutShape,
  [pitch, yaw, roll]: Triple = [0, 0, 0],
): Body {
  const rotation = tidyTriple([pitch, yaw + sheet.yaw, roll])
  return withFields<Body>(
    {},
    {
      position: tidyTriple(sheet.inWorld(box.getCenter(new Vector3())).toArray()),
      rotation: rotation.some(Boolean) ? rotation : undefined,
      shape: { ...shape, size: tidyTriple(shape.size) },
    },
  )
}

export function sidesOf(box: Box3): Triple {
  return box.getSize(new Vector3()).toArray()
}

function rising(type: 'ramp' | 'stairs', draft: Draft): Body {
  const [x, y, z] = sidesOf(draft.box)
  const { heading } = draft
  const yaw = tidy(MathUtils.radToDeg(Math.atan2(0 - heading.x, 0 - heading.z)))
  return filling(draft, { type, size: heading.x === 0 ? [x, y, z] : [z, y, x] }, [0, yaw, 0])
}

/** It spans the way that it was dragged. */
function arch(draft: Draft): Body {
  const [x, y, z] = sidesOf(draft.box)
  return draft.heading.x === 0
    ? filling(draft, { type: 'arch', size: [z, y, x] }, [0, 90, 0])
    : filling(draft, { type: 'arch', size: [x, y, z] })
}

/** It stands on its sheet, so on a wall it is a pipe. */
function cylinder(draft: Draft): Body {
  const [x, y, z] = sidesOf(draft.box)
  const sizes: Triple[] = [
    [y, x, z],
    [x, y, z],
    [x, z, y],
  ]
  const rotations: Triple[] = [
    [0, 0, 90],
    [0, 0, 0],
    [90, 0, 0],
  ]
  return filling(draft, { type: 'cylinder', size: sizes[draft.sheet.axis] }, rotations[draft.sheet.axis])
}

/** The floor goes under the plane drawn on, and the ceiling over the height given. */
export function room({ sheet, box }: Pick<Draft, 'sheet' | 'box'>): Body {
  const ceiling = roomsHaveCeilings.get()
  const outside = box.clone()
  outside.min.y -= WALL_THICKNESS
  outside.max.y += ceiling ? WALL_THICKNESS : 0
  return filling({ sheet, box: outside }, { type: 'room', size: sidesOf(outside), ceiling })
}

export const SHAPE_KINDS: ShapeKind[] = [
  {
    type: 'box',
    label: 'Box',
    icon: Box,
    key: 'B',
    family: 'Solids',
    hint: `Drag a footprint on any surface, ${THEN_HEIGHT}`,
    onWalls: true,
    usualHeight: () => 1,
    build: (draft) => filling(draft, { type: 'box', size: sidesOf(draft.box) }),
  },
  {
    type: 'room',
    label: 'Room',
    icon: House,
    key: 'O',
    family: 'Rooms',
    hint: `Drag the outside of its walls, ${THEN_HEIGHT}`,
    onWalls: false,
    usualHeight: () => ROOM_HEIGHT,
    build: room,
  },
  {
    type: 'stairs',
    label: 'Stairs',
    icon: Stairs,
    key: 'S',
    family: 'Stairs and ramps',
    hint: `Drag from the foot to the head, ${THEN_HEIGHT} Shift makes them rise the short way.`,
    onWalls: false,
    usualHeight: (run) => run / 2,
    build: (draft) => rising('stairs', draft),
  },
  {
    type: 'ramp',
    label: 'Ramp',
    icon: TriangleRight,
    key: 'N',
    family: 'Stairs and ramps',
    hint: `Drag from the foot to the head, ${THEN_HEIGHT} Shift makes it rise the short way.`,
    onWalls: false,
    usualHeight: (run) => run / 3,
    build: (draft) => rising('ramp', draft),
  },
  {
    type: 'cylinder',
    label: 'Cylinder',
    icon: Cylinder,
    key: 'U',
    family: 'Solids',
    hint: `Drag a footprint on any surface, ${THEN_HEIGHT}`,
    onWalls: true,
    usualHeight: () => 3,
    build: cylinder,
  },
  {
    type: 'arch',
    label: 'Arch',
    icon: Arch,
    key: 'Shift+U',
    family: 'Solids',
    hint: `Drag from one foot to the other, ${THEN_HEIGHT} Shift makes it span the short way.`,
    onWalls: false,
    usualHeight: (run) => 2 + run / 2,
    build: arch,
  },
  {
    type: 'spiral-stairs',
    label: 'Spiral stairs',
    icon: Spiral,
    key: 'Shift+N',
    family: 'Stairs and ramps',
    hint: `Drag a footprint, ${THEN_HEIGHT}`,
    onWalls: false,
    usualHeight: () => ROOM_HEIGHT,
    build: (draft) => filling(draft, { type: 'spiral-stairs', size: sidesOf(draft.box) }),
  },
]
