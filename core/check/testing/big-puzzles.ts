import { seeded } from '../../collision/testing/wander.ts'
import type { Level } from '../../level/schema/level.ts'
import type { Wire } from '../../level/schema/logic.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { build, emptyPlan } from './random-puzzles.ts'
import { thingAt } from './sites.ts'

/** Each switch turns over its lamp and those beside it, and the gate opens when all are out. It is sound, and does not factor. */
export function lightsOut(side: number): Level {
  const random = seeded(side)
  const cells = Array.from({ length: side * side }, (_, n) => ({
    n,
    row: Math.floor(n / side),
    column: n % side,
  }))
  const crossOf = ({ row, column }: (typeof cells)[0]) =>
    cells.filter((other) => Math.abs(other.row - row) + Math.abs(other.column - column) <= 1)
  const lit = cells.map(() => false)
  for (const cell of cells) if (random() < 0.5) for (const { n } of crossOf(cell)) lit[n] = !lit[n]

  const objects = cells.flatMap(({ n, row, column }): LevelObject[] => [
    thingAt(`switch-${n}`, -3.3, 0.8 + row * 0.3, column * 0.3, { type: 'switch' }),
    { id: `lamp-${n}`, position: [column * 0.3, 2 + row * 0.3, -3.3], light: {} },
  ])
  const allOf = cells.map(({ n }) => ({ type: 'is-off' as const, object: `lamp-${n}` }))
  const wires = cells.flatMap((cell): Wire[] => [
    {
      from: `switch-${cell.n}`,
      when: 'use',
      do: crossOf(cell).map(({ n }) => ({ type: 'toggle', object: `lamp-${n}` })),
    },
    { from: `switch-${cell.n}`, when: 'use', allOf, do: [{ type: 'open', object: 'gate' }] },
  ])
  const dark = cells.flatMap(({ n }) => (lit[n] ? [] : { type: 'close' as const, object: `lamp-${n}` }))
  const door = { id: 'gate', role: { type: 'door' as const, byHand: false } }
  const { level } = build({ ...emptyPlan(2, 2), passages: [{ rooms: [0, 1], door }] })
  return { ...level, objects: [...level.objects, ...objects], wires: [{ when: 'start', do: dark }, ...wires] }
}

/** The same rooms with every door open, and nothing to take or use. */
export function withNoPuzzle(level: Level): Level {
  const objects = level.objects.flatMap(({ role, ...object }): LevelObject[] => {
    if (role?.type === 'door')
      return [{ ...object, role: { ...role, open: true, needs: undefined, byHand: false } }]
    if (role?.type === 'item') return []
    return [{ ...object, role: role && ['switch', 'prop'].includes(role.type) ? undefined : role }]
  })
  return { ...level, objects, wires: [], scripts: [], variables: [] }
}
