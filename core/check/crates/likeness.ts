import { boundsMeet, boundsRoundPoints } from '../../geometry/bounds.ts'
import { add, distance, fromTriple, subtract, vec3 } from '../../geometry/vec3.ts'
import { cratesOf, type Crate } from '../../play/crates/crate.ts'
import { endingOf } from '../../play/crossing.ts'
import type { Scripts } from '../../play/puzzle.ts'
import type { Sandbox } from './sandbox.ts'
import type { Likeness } from './spots.ts'

/** Which crates can stand in for each other. With `areKnown`, a script tells them all apart. */
export function likenessOf(sandbox: Sandbox, scripts: Scripts | undefined, areKnown: boolean): Likeness {
  const { logic, stage, maker } = sandbox
  const crates = cratesOf(logic)
  const rules = JSON.stringify([logic.wires, logic.dialogues, scripts?.listeners])
  const isNamed = ({ id, required }: Crate): boolean =>
    areKnown || required || rules.includes(JSON.stringify(id))
  const canReturn = logic.zones.some((_, zone) => endingOf(logic, zone) === 'return')
  const shapeOf = ({ number, box }: Crate): string => {
    const meshes = logic.solids
      .filter(({ thing }) => thing === number)
      .map(({ mesh }) => stage.baked.meshes[mesh])
    return `${box.size.map((side) => side.toFixed(3)).join()} ${meshes.map(({ indices }) => indices.length).join()}`
  }
  /** It makes no odds to which of two such starts a crate goes back. */
  const startTogether = (one: Crate, other: Crate): boolean => {
    const [from, to] = [one, other].map(({ box }) => add(fromTriple(box.base), vec3(0, box.size[1] / 2, 0)))
    const between = boundsRoundPoints([from, to])
    return (
      Math.abs(from.y - to.y) < logic.player.height &&
      !maker.body.fixtures.some(({ bounds }) => boundsMeet(bounds, between)) &&
      !stage.world.raycast(from, subtract(to, from), distance(from, to))
    )
  }
  const areAlike = (one: Crate, other: Crate): boolean =>
    shapeOf(one) === shapeOf(other) &&
    ![one, other].some((crate) => isNamed(crate) || crate.absent) &&
    one.parent === other.parent &&
    (!canReturn || startTogether(one, other))

  sandbox.clear()
  const kinds = new Map<Crate, Crate>()
  for (const crate of crates)
    kinds.set(crate, [...kinds.values()].find((kind) => areAlike(kind, crate)) ?? crate)
  const shapes = new Map(
    crates.map((crate) => [crate, crates.find((other) => shapeOf(other) === shapeOf(crate)) ?? crate]),
  )
  return { shapes, kinds }
}
