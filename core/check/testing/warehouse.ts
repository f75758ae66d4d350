import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { crateAt, holdsOpen, plateAt } from './crate-faults.ts'
import { block, levelOf, spawnAt, wallsRound, type Span } from './sites.ts'

const [COLUMNS, ROWS, SIDE, HEIGHT] = [5, 4, 8, 5]
/** By room, what leads on to the next. The rest have open doorways. */
const GATES = [4, 9, 14]
const VENTS = [2, 11]
const LOFTS = [6, 16]
const CRATES = [0, 3, 7, 12]

/**
 * Twenty rooms in a winding row, with four crates, three plates that each hold a gate, two vents and two lofts with
 * ladders. The goal is on a ledge that takes the fourth crate as a step. With `lowWall`, the last room lets the player out.
 */
export function warehouse(lowWall = false): Level {
  const all: [Span, Span] = [
    [0, COLUMNS * SIDE],
    [0, ROWS * SIDE],
  ]
  const objects: LevelObject[] = [block(all[0], [-0.3, 0], all[1]), spawnAt(2, 0, 2)]
  const wires: NonNullable<Level['wires']> = []
  const cornerOf = (room: number): [number, number] => {
    const [row, along] = [Math.floor(room / COLUMNS), room % COLUMNS]
    return [(row % 2 === 0 ? along : COLUMNS - 1 - along) * SIDE, row * SIDE]
  }
  const [west, east, north] = wallsRound(...all, [-0.3, HEIGHT])
  const south: Span = [all[1][1], all[1][1] + 0.2]
  objects.push(west, east, north, block([SIDE, all[0][1]], [-0.3, HEIGHT], south))
  objects.push(block([0, SIDE], [-0.3, lowWall ? 1.5 : HEIGHT], south, undefined, 'last-wall'))

  for (let room = 0; room < COLUMNS * ROWS; room++) {
    const [x, z] = cornerOf(room)
    const [nextX, nextZ] = cornerOf(room + 1)
    const isLast = room === COLUMNS * ROWS - 1
    if (z + SIDE < all[1][1] && nextZ === z)
      objects.push(block([x, x + SIDE], [0, HEIGHT], [z + SIDE - 0.1, z + SIDE + 0.1]))
    const part = (along: Span, y: Span, half = 0.1, ...rest: [LevelObject['role']?, string?]) => {
      const line = nextZ === z ? Math.max(x, nextX) : nextZ
      const [across, from]: [Span, number] = [[line - half, line + half], nextZ === z ? z : x]
      const span: Span = [from + along[0], from + along[1]]
      return nextZ === z ? block(across, y, span, ...rest) : block(span, y, across, ...rest)
    }
    if (!isLast)
      objects.push(
        part([0, 3.2], [0, HEIGHT]),
        part([4.8, SIDE], [0, HEIGHT]),
        part([3.2, 4.8], [VENTS.includes(room) ? 1.15 : 2.4, HEIGHT]),
      )
    if (GATES.includes(room)) {
      objects.push(part([3.2, 4.8], [0, 2.4], 0.05, { type: 'door', byHand: false }, `gate-${room}`))
      objects.push(plateAt(x + 4, 0, z + 1.5, `plate-${room}`))
      wires.push(...holdsOpen(`plate-${room}`, `gate-${room}`))
    }
    if (LOFTS.includes(room))
      objects.push(
        block([x + 2, x + 6], [0, 2.6], [z + 0.1, z + 2]),
        block([x + 3.6, x + 4.4], [0, 2.8], [z + 2, z + 2.4], { type: 'ladder' }),
      )
    if (CRATES.includes(room)) objects.push(crateAt(x + 5.5, 0, z + 6, `crate-${CRATES.indexOf(room) + 1}`))
    if (isLast)
      objects.push(
        block([x, x + 2], [0, 1.5], [z + 1, z + 3], undefined, 'ledge'),
        block([x, x + 2], [2.9, 4], [z + 1, z + 3], { type: 'goal' }, 'exit'),
      )
  }
  return levelOf(objects, { player: { crouchHeight: 1 }, wires })
}
