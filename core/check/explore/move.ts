// A move is one whole number, so that millions of them fit in an array: a kind, a heading and an amount.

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
  /** Standing still while something moves, or after being put somewhere. */
  wait: 7,
  /** This way and that at random, with `amount` as the seed, as a player does who is caught. */
  struggle: 8,
} as const

/** The amount of a drop or jump in which the stick is never let go. */
export const HELD = 0x7ff
/** An amount counts distance in these parts of the player's radius. */
export const PARTS_OF_RADIUS = 8

export function moveOf(kind: number, heading: number, amount: number): number {
  return kind | (heading << 4) | (Math.min(HELD, amount) << 20)
}

export const kindOf = (move: number): number => move & 15
export const headingIn = (move: number): number => (move >> 4) & 0xffff
export const amountIn = (move: number): number => move >> 20

export function isJump(move: number): boolean {
  return kindOf(move) === MOVE.jump || kindOf(move) === MOVE.backJump
}

/** Each offset is from -1 to 1. */
export function walkMove(columns: number, rows: number): number {
  return moveOf(MOVE.walk, 0, (columns + 1) * 3 + rows + 1)
}

export const columnsIn = (move: number): number => Math.floor(amountIn(move) / 3) - 1
export const rowsIn = (move: number): number => (amountIn(move) % 3) - 1

/** The four moves along the lattice. The opposite of each is two places on. */
export const LATTICE_MOVES = [walkMove(1, 0), walkMove(0, 1), walkMove(-1, 0), walkMove(0, -1)]

/** How hard a node is tried. The harder efforts are for places that seem to have no way out. */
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
} as const
