import { add, addScaled, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Crate } from '../../play/crates/crate.ts'
import { yawTowards } from '../../play/input.ts'
import { eyeHeightOf } from '../../play/sight.ts'
import type { Gauge } from '../ground/gauge.ts'
import { turned, xOf, zOf } from '../ground/heading.ts'
import { LOWERED } from './acts.ts'
import type { Sandbox } from './sandbox.ts'
import type { Likeness, Placing } from './spots.ts'

/** Stacks of crates side by side, each a jump higher than the one before. */
export interface Stair {
  name: string
  stacks: Crate[][]
  count: number
  height: number
  /** It is one stack that is too high to get on to from the floor, and is climbed from something near it. */
  isTower?: boolean
}

const MOST_STACKS = 3
const MOST_CRATES = 7
/** Of more than one crate. */
const MOST_STAIRS = 4

/** How far up the player can get from where they stand. The round foot of the body adds to a jump. */
export function climbOf({ jumpHeight, stepHeight, radius }: Gauge): number {
  return jumpHeight > 0 ? Math.max(stepHeight, jumpHeight + radius) : stepHeight
}

/** What can be built of these crates: one of each shape, and then each stair or tower that is higher than any stair of fewer. */
export function stairsOf(crates: Crate[], { shapes }: Likeness, gauge: Gauge): Stair[] {
  const rise = Math.max(gauge.stepHeight, gauge.jumpHeight + (gauge.jumpHeight > 0 ? gauge.radius / 2 : 0))
  const heightOf = (stack: Crate[] = []): number => stack.reduce((sum, { box }) => sum + box.size[1], 0)
  const nameOf = (stacks: Crate[][]): string =>
    stacks.map((stack) => stack.map((crate) => shapes.get(crate)?.number).join()).join(' ')
  const all: Stair[] = []
  const grow = (stacks: Crate[][], left: Crate[]): void => {
    const [height, below] = [heightOf(stacks.at(-1)), heightOf(stacks.at(-2))]
    const count = crates.length - left.length
    if (height > below) all.push({ name: nameOf(stacks), stacks, count, height })
    if (count >= MOST_CRATES || all.length > 5000) return
    for (const [at, crate] of left.entries()) {
      if (left.findIndex((other) => shapes.get(other) === shapes.get(crate)) < at) continue
      const [rest, [, size]] = [left.toSpliced(at, 1), crate.box.size]
      if (count > 0 && height + size <= below + rise && height <= below + eyeHeightOf(gauge))
        grow(stacks.with(-1, [...stacks[stacks.length - 1], crate]), rest)
      if (stacks.length < MOST_STACKS && (count === 0 || height > below) && size <= height + rise)
        grow([...stacks, [crate]], rest)
    }
  }
  grow([], crates)
  const stairs: Stair[] = []
  for (const stair of all.sort((a, b) => a.count - b.count || b.height - a.height))
    if (stair.count === 1 || stairs.every(({ height }) => height + LOWERED < stair.height)) stairs.push(stair)
  const many = stairs.filter(({ count }) => count > 1)
  const tallest = crates.toSorted((a, b) => b.box.size[1] - a.box.size[1])
  const towers = tallest
    .map((_, at) => tallest.slice(0, at + 1))
    .filter((stack) => heightOf(stack) > rise && heightOf(stack.slice(0, -1)) <= eyeHeightOf(gauge))
    .map((stack) => ({
      name: nameOf([stack]),
      stacks: [stack],
      count: stack.length,
      height: heightOf(stack),
      isTower: true,
    }))
    .filter((tower) =>
      stairs.every(({ count, height }) => count > tower.count || height + LOWERED < tower.height),
    )
  return [
    ...stairs.filter(({ count }) => count === 1),
    ...many.slice(0, -1).slice(0, MOST_STAIRS - 1),
    ...many.slice(-1),
    ...towers,
  ]
}

/**
 * Builds it in the sandbox, with the front of its highest stack at a point of the floor. The lower stacks go behind
 * that, or else beside it. Gives how each crate stands, and the middle of the top.
 */
export function build(
  sandbox: Sandbox,
  { stacks }: Stair,
  front: Vec3,
  heading: number,
): { placings: Placing[]; top: Vec3 } | undefined {
  const ahead = vec3(xOf(heading), 0, zOf(heading))
  const yaw = yawTowards(ahead.x, ahead.z)
  const { stepHeight } = sandbox.logic.player
  const sideOf = (stack: Crate[], axis: number): number => Math.max(...stack.map(({ box }) => box.size[axis]))
  const [highest, ...lower] = stacks.toReversed()
  const middle = addScaled(front, ahead, -sideOf(highest, 2) / 2)
  for (const degrees of lower.length > 0 ? [180, 90, -90] : [180]) {
    const way = vec3(xOf(turned(heading, degrees)), 0, zOf(turned(heading, degrees)))
    const axis = degrees === 180 ? 2 : 0
    const placings: Placing[] = []
    let [at, top] = [addScaled(middle, way, -sideOf(highest, axis) / 2), middle]
    const stands = [highest, ...lower].every((stack) => {
      const half = sideOf(stack, axis) / 2
      let over = add(addScaled(at, way, half), vec3(0, stepHeight + LOWERED, 0))
      at = addScaled(at, way, 2 * half + LOWERED)
      return stack.every((crate) => {
        const placing = sandbox.drop(crate, over, yaw)
        if (!placing || Math.abs(sandbox.baseOf(crate).y - over.y) > 2 * (stepHeight + LOWERED)) return false
        over = add(sandbox.baseOf(crate), vec3(0, crate.box.size[1] + LOWERED, 0))
        if (stack === highest) top = add(over, vec3(0, -LOWERED, 0))
        return placings.push(placing) > 0
      })
    })
    if (stands) return { placings, top }
    for (const crate of stacks.flat()) sandbox.remove(crate)
    if (placings.length === 0) break
  }
  return undefined
}
