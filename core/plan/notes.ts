import { CELL, KIND_TITLES, type Coverage, type Finding, type Step } from '../check/report.ts'
import type { Point2 } from '../geometry/polygon.ts'
import type { Triple } from '../geometry/vec3.ts'
import type { Hue } from './palette.ts'
import { apart, isOn, type Line, type Storey } from './plan.ts'

/** What the checker adds to a plan. */
export interface Notes {
  /** They are numbered in this order. */
  findings?: readonly Finding[]
  /** Of the walkthrough, each with its number in the whole. */
  steps?: readonly (Step & { number: number })[]
  /** The feet along the walkthrough, in runs that break where the player is moved. */
  route?: readonly Triple[][]
  coverage?: Coverage
}

export interface Pin {
  at: Point2
  number: number
  text: string
  hue: Hue
  /** An error that fails the level, or a step. */
  filled: boolean
}

export const GROUND_KINDS: { kind: number; hue: Hue; title: string }[] = [
  { kind: CELL.reachable, hue: 'reachable', title: 'Reachable' },
  { kind: CELL.noWayBack, hue: 'noWayBack', title: 'No way back' },
  { kind: CELL.fallsOut, hue: 'problem', title: 'Falls out' },
]

export function findingsOn(storey: Storey, { findings = [] }: Notes): (Pin & { finding: Finding })[] {
  return findings.flatMap((finding, at) => {
    const {
      position: [x, y, z],
      kind,
      severity,
      accepted,
    } = finding
    // One with no place of its own stands at the origin.
    if (!(x || y || z) || !isOn(storey, y)) return []
    const isOpen = accepted === undefined
    return {
      finding,
      at: [x, z] as Point2,
      number: at + 1,
      text: KIND_TITLES[kind],
      hue: isOpen ? 'problem' : 'quiet',
      filled: isOpen && severity === 'error',
    }
  })
}

export function stepsOn(storey: Storey, { steps = [] }: Notes): Pin[] {
  return steps.flatMap(({ position: [x, y, z], text, number }) =>
    isOn(storey, y) ? { at: [x, z] as Point2, number, text, hue: 'route', filled: true } : [],
  )
}

export function routeOn(storey: Storey, { route = [] }: Notes): Line[] {
  const lines: Line[] = []
  for (const run of route) {
    let line: Line | undefined
    for (const [x, y, z] of run) {
      if (!isOn(storey, y)) line = undefined
      else if (!line) lines.push((line = [[x, z]]))
      else if (apart(line[line.length - 1], [x, z]) > 0.01) line.push([x, z])
    }
  }
  return lines.filter((line) => line.length > 1)
}

/** The squares of one kind of ground, a row's neighbours together. */
export function groundOn(storey: Storey, { positions, origin, kinds, cell }: Coverage, kind: number): Line[] {
  const rows = new Map<number, Set<number>>()
  kinds.forEach((each, at) => {
    if (each !== kind || !isOn(storey, positions[at * 3 + 1] + origin[1])) return
    const [column, row] = [0, 2].map((axis) => Math.round((positions[at * 3 + axis] + origin[axis]) / cell))
    rows.set(row, (rows.get(row) ?? new Set<number>()).add(column))
  })
  return [...rows].flatMap(([row, columns]) =>
    [...columns]
      .filter((column) => !columns.has(column - 1))
      .map((first): Line => {
        let last = first
        while (columns.has(last + 1)) last++
        const [left, right, top, bottom] = [first - 0.5, last + 0.5, row - 0.5, row + 0.5].map(
          (n) => n * cell,
        )
        return [
          [left, top],
          [right, top],
          [right, bottom],
          [left, bottom],
        ]
      }),
  )
}
