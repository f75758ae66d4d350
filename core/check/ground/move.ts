import type { Columns } from './columns.ts'

export const MOVE = {
  /** To a lattice point, given by `amount` as an offset from the nearest. */
  walk: 0,
  /** Along the wall whose normal is the heading: one way if `amount` is 0, and the other if 1. */
  follow: 1,
  /** Straight on for a distance, sliding along any wall. */
  stride: 2,
  /** Straight on for `amount` ticks, and then down whatever the ground tilts towards. */
  teeter: 3,
  /** Off a brink, letting go after a distance. */
  drop: 4,
  /** Letting go after a distance. */
  jump: 5,
  /** The same, after a step back from the brink, where the ground is a little higher. */
  backJump: 6,
  /** The same, from the last step before a zone. */
  vault: 7,
  /** Standing still while something moves, or after being put somewhere. */
  wait: 8,
  /** This way and that at random, with `amount` as the seed, as a player does who is caught. */
  struggle: 9,
  /** Up a ladder for a distance. With an `onward`, it then jumps off towards `turn`. */
  climb: 10,
  /** The same, by jumping up a ladder that has no wall. */
  clamber: 11,
} as const

export type MoveKind = (typeof MOVE)[keyof typeof MOVE]

/** All its numbers are whole. A distance is counted in `PARTS_OF_RADIUS`, or is `HELD`. */
export interface Move {
  kind: MoveKind
  heading: number
  amount: number
  /** Of a flight with a bend: where it would let go, it takes this heading for this further distance. */
  turn: number
  onward: number
  /** A sum of `MANNER`. */
  manner: number
}

export const MANNER = {
  crouching: 1,
  /** With the speed of the lift underfoot, as it goes one way along its track or the other. */
  flungOn: 2,
  flungBack: 4,
} as const

/** The distance of a drop or jump in which the stick is never let go. */
export const HELD = 0xffff
export const PARTS_OF_RADIUS = 8

export function moveOf(kind: MoveKind, heading: number, amount: number, turn = 0, onward = 0): Move {
  return { kind, heading, amount: Math.min(HELD, amount), turn, onward: Math.min(HELD, onward), manner: 0 }
}

export const WAIT = moveOf(MOVE.wait, 0, 0)

export function isWalk(kind: number): boolean {
  return kind <= MOVE.stride
}

export function isJump(kind: number): boolean {
  return kind === MOVE.jump || kind === MOVE.backJump || kind === MOVE.vault
}

export function isClimb(kind: number): boolean {
  return kind === MOVE.climb || kind === MOVE.clamber
}

/** Each offset is from -1 to 1. */
export function walkMove(columns: number, rows: number): Move {
  return moveOf(MOVE.walk, 0, (columns + 1) * 3 + rows + 1)
}

export const columnsIn = ({ amount }: Move): number => Math.floor(amount / 3) - 1
export const rowsIn = ({ amount }: Move): number => (amount % 3) - 1

/** The four moves along the lattice. The opposite of each is two places on. */
export const LATTICE_MOVES = [walkMove(1, 0), walkMove(0, 1), walkMove(-1, 0), walkMove(0, -1)]

export const MOVE_COLUMNS = {
  kind: Uint8Array,
  heading: Uint16Array,
  amount: Uint16Array,
  turn: Uint16Array,
  onward: Uint16Array,
  manner: Uint8Array,
}

type Moves = Columns<typeof MOVE_COLUMNS>

export function readMove({ kind, heading, amount, turn, onward, manner }: Moves, row: number): Move {
  const move = moveOf(kind[row] as MoveKind, heading[row], amount[row], turn[row], onward[row])
  move.manner = manner[row]
  return move
}

export function writeMove(moves: Moves, row: number, move: Move): void {
  moves.kind[row] = move.kind
  moves.heading[row] = move.heading
  moves.amount[row] = move.amount
  moves.turn[row] = move.turn
  moves.onward[row] = move.onward
  moves.manner[row] = move.manner
}

/** How hard a place is tried. The harder efforts are for places that seem to have no way out. */
export const EFFORT = { usual: 0, thorough: 1, desperate: 2 } as const
export const EFFORTS = 3

/** The kinds of place where a move comes to a stop. */
export const SPOT = {
  /** Exactly on a lattice point. */
  lattice: 0,
  /** Against a wall, where it crosses a lattice line. Its facing is the wall's normal. */
  wall: 1,
  /** One step from a fall or a hazard. Its facing is the way there. */
  brink: 2,
  /** On ground too small to hold a lattice point. */
  perch: 3,
  /** An edit has changed the ground there, and nothing leads to it any more. */
  gone: 4,
} as const
