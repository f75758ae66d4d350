import type { Random } from '../../collision/testing/wander.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { box } from '../../play/testing/levels.ts'

export const EDIT_SORTS = ['move', 'add', 'delete', 'cut', 'rewire', 'player'] as const

/** One edit such as a designer makes, to a level of blockout. `name` is free for a new object. */
export function randomEdit(
  level: Level,
  sort: (typeof EDIT_SORTS)[number],
  name: string,
  random: Random,
): Level {
  const pick = <T>(list: T[]) => list[Math.floor(random(0, list.length))]
  const { objects, wires = [] } = level
  const shaped = objects.filter(({ shape }) => shape)
  const things = shaped.filter(({ role }) => role)
  const target = pick(random() < 0.5 && things.length > 0 ? things : shaped)
  const near = ({ position = [0, 0, 0] }: LevelObject, by: number, y = position[1]): Triple => [
    position[0] + random(-by, by),
    y,
    position[2] + random(-by, by),
  ]
  const adding = (object: LevelObject) => ({
    ...level,
    objects: [...objects, { ...object, parent: target.parent }],
  })

  if (sort === 'move')
    return {
      ...level,
      objects: objects.map((one) =>
        one === target ? { ...one, position: near(one, pick([0.05, 0.5, 2])) } : one,
      ),
    }
  if (sort === 'delete') return { ...level, objects: objects.filter((one) => one !== target) }
  if (sort === 'add') {
    const size: Triple = [random(0.4, 2), random(0.2, 2), random(0.4, 2)]
    return adding(
      box(name, near(target, 2, size[1] / 2), size, random() < 0.15 ? { type: 'hazard' } : undefined, {
        rotation: [0, random(0, 90), 0],
      }),
    )
  }
  if (sort === 'cut')
    return adding(
      box(name, near(target, 0.5, pick([1.1, 1.1, -1])), [1.2, pick([2.2, 6]), 1.2], { type: 'cut' }),
    )
  if (sort === 'player') {
    const change = pick([
      { jumpHeight: pick([0, 0.5, 0.9, 1.3]) },
      { speed: random(2, 7) },
      { reach: random(1, 4) },
      { radius: random(0.2, 0.45) },
      { stepHeight: random(0.1, 1.1) },
    ])
    return { ...level, player: { ...level.player, ...change } }
  }
  const [wire, from] = [
    pick(wires),
    pick(things.filter(({ role }) => ['switch', 'item', 'plate'].includes(role!.type))),
  ]
  const others = wires.filter((one) => one !== wire)
  if (wire && random() < 0.3) return { ...level, wires: others }
  if (wire && random() < 0.3) return { ...level, wires: [...others, { ...wire, delay: pick([0, 0.5, 3]) }] }
  const type = pick(['open', 'close', 'toggle', 'hide'] as const)
  const doors = things.filter(({ role }) => role!.type === 'door')
  const object = type === 'hide' || doors.length === 0 ? target.id : pick(doors).id
  const when = !from ? 'start' : from.role!.type === 'item' ? 'pickup' : 'on'
  return { ...level, wires: [...wires, { from: from?.id, when, do: [{ type, object }] }] }
}
