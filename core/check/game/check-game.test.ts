import { describe, expect, it } from 'vitest'
import type { Level } from '../../level/schema/level.ts'
import type { Wire } from '../../level/schema/logic.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { box } from '../../play/testing/levels.ts'
import { crateAt, holdsOpen, plateAt } from '../testing/crate-faults.ts'
import { compareOnGame } from '../testing/exhaustive-games.ts'
import { checkLevels, pathOf } from '../testing/games.ts'
import { close, gated, lever, open } from '../testing/halls.ts'
import { block, goalAt, levelOf, spawnAt, thingAt, wallsRound, type Span } from '../testing/sites.ts'

const SIDE: Span = [-2, 2]
const cell = (objects: LevelObject[] = [], more: Partial<Level> = {}) =>
  levelOf(
    [
      ...wallsRound(SIDE, SIDE),
      block(SIDE, [-0.3, 0], SIDE),
      spawnAt(1, 0, 1),
      goalAt(0, 0, -1.5),
      ...objects,
    ],
    more,
  )
const key = thingAt('key', -1.5, 1, 1.5, { type: 'item', item: 'key' })
const switchIn = thingAt('lever', -1.5, 1, 0, { type: 'switch' })
const locked = (objects: LevelObject[] = [], consumes = false) =>
  gated({ byHand: true, needs: 'key', consumes }, objects)
const wayTo = (level: number, x = -2.5, z = 2) =>
  box('back', [x, 1, z], [0.8, 2, 0.8], { type: 'goal', leadsTo: pathOf(level) })
const faultsOf = ({ findings }) => findings.map(({ kind, level }) => `${kind} in ${level}`)

describe('generated games', () => {
  it.each([1, 4])('get the verdict of an exhaustive search: seed %i', async (seed) => {
    expect((await compareOnGame(seed, seed % 2 ? { plainUpTo: 0 } : {}))?.differences).toEqual([])
  })
})

describe('an item that a later level needs', () => {
  it('is a soft-lock where it can be left behind, shown from the start of the game', async () => {
    const report = await checkLevels([cell(), cell([key]), cell(), locked()])
    expect(faultsOf(report)).toEqual([`softlock in ${pathOf(1)}`])
    expect(report.findings[0].message).toMatch(/key/)
    expect(await report.outcomeOf(report.findings[0].replay)).toBe('ended')
    expect(await report.outcomeOf(report.walkthrough)).toBe('won')
    expect(report.levels.map(({ verdict }) => verdict)).toEqual(['pass', 'fail', 'pass', 'pass'])
    expect(report.links.map(({ carries }) => carries.map(({ id }) => id))).toEqual([[], ['key'], ['key'], []])
    expect(report.levels[3].arrivals).toMatchObject([
      { inventory: ['key'], canWin: true },
      { inventory: [], canWin: false },
    ])
  })

  it('is none if there is a way back', async () => {
    expect((await checkLevels([cell([key]), locked([wayTo(0)])])).verdict).toBe('pass')
  })

  it('is not there to be taken again when the player goes back', async () => {
    const report = await checkLevels([cell([key]), locked([wayTo(0)], true), locked([wayTo(0)])])
    expect(report.kinds).toEqual(['unwinnable'])
    expect(report.levels.map(({ verdict }) => verdict)).toEqual(['undecided', 'undecided', 'fail'])
  })
})

describe('a variable', () => {
  const variables = [{ id: 'power', value: false }]
  const powered = (value: boolean): Wire[] => [
    { when: 'start', allOf: [{ type: 'variable', variable: 'power', value }], do: [open('gate')] },
  ]
  const station = cell([switchIn], {
    variables,
    wires: [{ from: 'lever', when: 'on', do: [{ type: 'set', variable: 'power', value: true }] }],
  })

  it.each([true, false])('goes through a level that does not know it, and must be %s', async (value) => {
    const report = await checkLevels([station, cell(), gated({}, [], { variables, wires: powered(value) })])
    expect(faultsOf(report)).toEqual([`softlock in ${pathOf(0)}`])
    expect(report.told.includes('turn on lever') || report.told.includes('use lever')).toBe(value)
  })

  it('is counted up by a trigger that the player starts in', async () => {
    const variables = [{ id: 'laps', value: 0 }]
    const lap = box('lap', [1, 1, 1], [1.5, 2, 1.5], { type: 'trigger' })
    const below = { type: 'variable', variable: 'laps', is: 'below', value: 3 } as const
    const first = cell([lap], {
      variables,
      wires: [{ from: 'lap', when: 'enter', allOf: [below], do: [{ type: 'add', variable: 'laps' }] }],
    })
    const wires: Wire[] = [
      { from: 'lever', when: 'use', allOf: [{ ...below, is: 'equal' }], do: [open('gate')] },
    ]
    const report = await checkLevels([first, gated({}, [lever, wayTo(0)], { variables, wires })])
    expect([report.verdict, await report.outcomeOf(report.walkthrough)]).toEqual(['pass', 'won'])
  })
})

describe('a later level', () => {
  it('has its leak shown from the start of the game', async () => {
    const leaky = levelOf([block(SIDE, [-0.3, 0], SIDE), spawnAt(1, 0, 1), goalAt(0, 0, -1.5)])
    const { findings, outcomeOf } = await checkLevels([cell(), leaky])
    expect(findings[0]).toMatchObject({ kind: 'leak', level: pathOf(1) })
    expect(await outcomeOf(findings[0].replay)).toBe('fell')
  })

  it('has its races run and its crates carried', async () => {
    const race = gated({}, [lever], {
      wires: [
        { from: 'lever', when: 'use', do: [open('gate')] },
        { from: 'lever', when: 'use', delay: 3, do: [close('gate')] },
      ],
    })
    const crates = gated({}, [plateAt(-2, 0, 3, 'plate', false), crateAt(1, 0, 3)], {
      wires: holdsOpen('plate', 'gate'),
    })
    const report = await checkLevels([cell(), race, crates], { roam: 3000 })
    expect([report.verdict, await report.outcomeOf(report.walkthrough)]).toEqual(['pass', 'won'])
    expect(report.races).toMatchObject([{ level: pathOf(1) }])
    expect(report.told).toContain('put crate on plate')
  })

  it('has its crate where it was left when the player comes back with a key', async () => {
    const things = [plateAt(-2, 0, 4, 'plate', false), crateAt(1, 0, 3), wayTo(0, 2.5, 2)]
    const hall = gated({}, things, { wires: holdsOpen('plate', 'gate') })
    const report = await checkLevels([cell([key]), hall, locked([wayTo(1)])], { roam: 3000 })
    expect([report.verdict, await report.outcomeOf(report.walkthrough)]).toEqual(['pass', 'won'])
  })

  it('is not called sound if nobody gets there', async () => {
    const first = cell()
    first.objects = first.objects.map((one) =>
      one.id === 'exit' ? { ...one, role: { type: 'goal', leadsTo: pathOf(2) } } : one,
    )
    const report = await checkLevels([first, cell(), cell()])
    expect(faultsOf(report)).toEqual([`unreachable in ${pathOf(1)}`])
    expect(report.levels.map(({ verdict }) => verdict)).toEqual(['pass', 'undecided', 'pass'])
  })
})

describe('intent', () => {
  const spare = thingAt('spare', 2, 1, 2, { type: 'item', item: 'key' })
  const required = { ...key, required: true }

  it('is broken by a short cut in another level', async () => {
    const report = await checkLevels([cell([required]), locked([spare])])
    expect(report.findings).toMatchObject([{ kind: 'skippable', level: pathOf(0), objects: ['key'] }])
    expect(await report.outcomeOf(report.findings[0].replay)).toBe('won')
  })

  it('tells what is needed, what is optional and what nothing uses', async () => {
    const coin = thingAt('coin', 1.5, 1, -1, { type: 'item', item: 'coin' })
    const needsIn = ({ levels }) =>
      Object.fromEntries(levels[0].unlocks.nodes.map(({ object, need }) => [object, need]))
    const only = await checkLevels([cell([required, coin]), locked([wayTo(0)])])
    expect(only.verdict).toBe('pass')
    expect(needsIn(only)).toMatchObject({ key: 'needed', coin: 'unused' })
    expect(needsIn(await checkLevels([cell([key]), locked([spare])]))).toMatchObject({ key: 'optional' })
  })
})
