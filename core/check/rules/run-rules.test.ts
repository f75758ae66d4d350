import { describe, expect, it } from 'vitest'
import type { AssetInfo } from '../../level/asset.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { box, yard } from '../../play/testing/levels.ts'
import { applyFix } from '../apply-fix.ts'
import { isRuleFinding, runRules, type Facts } from './run-rules.ts'

const hall: LevelObject = { id: 'hall', shape: { type: 'mesh', source: 'hall.obj' } }
const lever = box('lever', [1, 1, 1], [0.2, 0.2, 0.2], { type: 'switch' })
const gate = box('gate', [0, 1, -3], [2, 2, 0.2], { type: 'door' })
const opens = (object: string) => [{ type: 'open', object } as const]
const asset = (info: Partial<AssetInfo>) => ({
  assets: new Map([['hall.obj', { missingTextures: [], ...info } as AssetInfo]]),
})

function run(level: Level, facts: Partial<Facts> = {}) {
  return runRules({ level, scripts: {} }, { missing: new Set(), assets: new Map(), ...facts })
}

const clued = (text: string) =>
  yard([
    box('diary', [2, 1, 1], [0.2, 0.2, 0.2], { type: 'note', text }),
    box('pad', [1, 1, 1], [0.2, 0.2, 0.2], { type: 'code-lock', code: '1879', clue: 'diary' }),
  ])
const cooking = (...made: string[]) =>
  yard(
    ['stick', 'rag'].map((item, x) => box(item, [x, 1, 1], [0.2, 0.2, 0.2], { type: 'item', item })),
    { items: [{ id: 'torch' }], recipes: made.map((makes) => ({ combine: 'stick', with: 'rag', makes })) },
  )

describe('a clue', () => {
  it.each(['Born 1879, died 1955.', '1-8-7-9', 'First 18, then 79.', 'The year of my birth. Room 12.'])(
    'is not doubted when it says "%s"',
    (text) => expect(run(clued(text))).toEqual([]),
  )
})

const FAULTS: [kind: string, words: string, level: Level, facts?: Partial<Facts>][] = [
  [
    'missing-file',
    'hall.obj',
    yard([hall, { ...hall, id: 'annex', position: [9, 0, 0] }]),
    { missing: new Set(['hall.obj']) },
  ],
  ['missing-file', 'a.ts', yard([], { scripts: ['a.ts'] }), { missing: new Set(['a.ts']) }],
  [
    'doubtful-clue',
    'has no clue',
    yard([box('pad', [1, 1, 1], [1, 1, 1], { type: 'code-lock', code: '1' })]),
  ],
  ['doubtful-clue', 'gives 1897, but the code of "pad" is 1879', clued('Room 12. The code is 1897.')],
  ['doubtful-clue', 'gives 1-8-9-7', clued('1-8-9-7')],
  ['doubtful-clue', 'gives 18790', clued('Try 18790')],
  [
    'unknown-field',
    'The role of "gate" has the unknown field "byhand", which is kept but does nothing. Did you mean "byHand"?',
    yard([{ ...gate, role: { type: 'door', byhand: false } as never }]),
  ],
  ['unknown-field', 'Did you mean "position"?', yard([{ id: 'mark', postion: [1, 2, 3] } as never])],
  ['unknown-field', 'Did you mean "jumpHeight"?', yard([], { player: { jump_height: 0 } as never })],
  [
    'unknown-field',
    'here and in 1 more place',
    yard([lever, gate].map((one) => ({ ...one, myGame: { a: 1 } }))),
  ],
  [
    'unknown-field',
    'wires[0].do[0] has the unknown field "delay"',
    yard([lever, gate], {
      wires: [{ from: 'lever', when: 'on', do: [{ ...opens('gate')[0], delay: 1 } as never] }],
    }),
  ],
  ['broken-reference', 'uses them up, and makes nothing', cooking('')],
  ['broken-reference', 'makes "troch", which is not among', cooking('troch')],
  ['broken-reference', 'an earlier one takes the same two', cooking('torch', 'torch')],
  ['missing-texture', 'brick.png', yard([hall]), asset({ missingTextures: ['brick.png'] })],
  [
    'changed-parts',
    'Added: door.',
    yard([{ id: 'hall', split: { source: 'hall.obj', metresPerUnit: 1, up: 'y', parts: [] } }]),
    asset({
      reading: { metresPerUnit: 1, up: 'y' },
      parts: [{ name: 'door', origin: [0, 0, 0], bounds: { min: [0, 0, 0], max: [1, 1, 1] } }],
    }),
  ],
  ['bad-spawn', 'no spawn', { ...yard(), objects: [] }],
  ['extra-spawn', '"other" is never used', yard([{ id: 'other', role: { type: 'spawn' } }])],
  [
    'duplicate',
    '"twin" is an exact copy of "gate"',
    yard([gate, { ...gate, id: 'twin', rotation: [0, 0, 0] }]),
  ],
  [
    'broken-reference',
    'the object "gait"',
    yard([lever, gate], { wires: [{ from: 'lever', when: 'on', do: opens('gait') }] }),
  ],
  [
    'broken-reference',
    'the variable "n"',
    yard([], { wires: [{ when: 'start', do: [{ type: 'add', variable: 'n' }] }] }),
  ],
  [
    'broken-reference',
    '"kye", which nothing gives',
    yard([{ ...gate, role: { type: 'door', needs: 'kye' } }]),
  ],
  ['missing-shape', 'goal "exit"', yard([{ id: 'exit', role: { type: 'goal' } }])],
  [
    'doubtful-scale',
    'It is 5 km wide.',
    yard([hall]),
    asset({ suggestion: { unit: 'cm', reason: 'It is 5 km wide.' } }),
  ],
  [
    'too-steep',
    '0.50 m high',
    yard([{ id: 'flight', scale: [1, 2, 1], shape: { type: 'stairs', size: [1, 1, 3], steps: 4 } }]),
  ],
  ['too-steep', '56°', yard([{ id: 'slope', shape: { type: 'ramp', size: [1, 3, 2] } }])],
  [
    'idle-wire',
    'never happens to a switch',
    yard([lever, gate], { wires: [{ from: 'lever', when: 'enter', do: opens('gate') }] }),
  ],
  ['idle-wire', 'does nothing', yard([lever], { wires: [{ from: 'lever', when: 'on' }] })],
]

describe('the quick rules', () => {
  it.each(FAULTS)('report %s: %s, and each fix mends it', (kind, words, level, facts) => {
    const findings = run(level, facts)
    expect(findings).toMatchObject([{ kind, message: expect.stringContaining(words) }])
    expect(isRuleFinding(findings[0])).toBe(true)
    for (const fix of findings[0].fixes) expect(run(applyFix(level, fix), facts)).toEqual([])
  })

  it('know the members of an instance', () => {
    const objects = [
      { id: 'porch' },
      { ...gate, parent: 'porch' },
      { id: 'copy', instanceOf: 'porch', position: [5, 0, 0] },
      lever,
    ] as LevelObject[]
    const wired = (target: string) =>
      run(yard(objects, { wires: [{ from: 'lever', when: 'on', do: opens(target) }] }))
    expect(wired('copy/gate')).toEqual([])
    expect(wired('copy/lever')).toHaveLength(1)
  })

  it('leave alone a mesh that the designer has scaled', () => {
    expect(
      run(yard([{ ...hall, scale: [0.01, 0.01, 0.01] }]), asset({ suggestion: { unit: 'cm', reason: '' } })),
    ).toEqual([])
  })

  it('keep their list short', () => {
    expect(
      run(yard(Array.from({ length: 500 }, (_, n) => ({ id: `goal-${n}`, role: { type: 'goal' } })))),
    ).toHaveLength(20)
  })
})

it('a sound that a script plays is missed by its line, unless that is a comment', () => {
  const scripts = {
    'a.ts':
      "// game.playSound('gone.ogg')\non.start(() => game.playSound('gone.ogg'))\ngame.playSound('here.ogg')",
  }
  const findings = runRules({ level: yard(), scripts }, { missing: new Set(['gone.ogg']), assets: new Map() })
  expect(findings).toMatchObject([{ kind: 'missing-file', source: { file: 'a.ts', line: 2 } }])
})
