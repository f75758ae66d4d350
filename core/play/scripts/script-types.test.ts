import { readFileSync } from 'node:fs'
import ts from 'typescript'
import { describe, expect, it } from 'vitest'
import { box, play, yard } from '../testing/levels.ts'
import { GAME_CALLS } from './game-calls.ts'
import { scriptTypes } from './script-types.ts'

const manual = readFileSync(new URL('../../../docs/scripting.md', import.meta.url), 'utf8')
const examples = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, text]) => text)
const small = [0.2, 0.2, 0.2] as [number, number, number]
const level = yard(
  [
    box('porch', [5, 1, 0], [2, 2, 2], { type: 'trigger' }),
    ...['low-bell', 'mid-bell', 'high-bell'].map((id, n) =>
      box(id, [n - 1, 1.5, -1], small, { type: 'prop' }),
    ),
    box('gate', [0, 1, -9], [2, 2, 0.2], { type: 'door' }),
    box('lever', [-1, 1.5, 0], small, { type: 'switch' }),
    box('cobweb', [0, 1.5, 1], small, { type: 'prop' }),
    box('statue', [9, 1, 0], [1, 2, 1], { type: 'prop' }),
    box('lift', [9, 0, 9], [1, 0.2, 1], { type: 'lift' }),
    box('odd "*/ one', [0, 1, 9], small, { type: 'item', item: 'torch' }),
    { id: 'cell', position: [-9, 0, -9] },
  ],
  {
    variables: [
      { id: 'visits', value: 0 },
      { id: 'rung', value: 0 },
    ],
    recipes: [{ combine: 'torch', with: 'torch', makes: 'beacon' }],
    dialogues: [{ id: 'hello' }],
  },
)

function typeErrors(scripts: string[]) {
  const files = new Map([
    ['/foothold.d.ts', scriptTypes(level)],
    ...scripts.map((text, n) => [`/${n}.ts`, text] as const),
  ])
  const options = {
    strict: true,
    noEmit: true,
    lib: ['lib.es2022.d.ts'],
    types: [],
    moduleDetection: ts.ModuleDetectionKind.Force,
  }
  const disk = ts.createCompilerHost(options)
  const program = ts.createProgram([...files.keys()], options, {
    ...disk,
    getSourceFile: (name, version) =>
      files.has(name)
        ? ts.createSourceFile(name, files.get(name)!, version)
        : disk.getSourceFile(name, version),
  })
  return [...files.keys()].filter(
    (name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)).length > 0,
  )
}

describe('the types', () => {
  it('pass the examples in the manual, and refuse wrong ids, items and values', () => {
    const wrong = [
      "game.open('gait')",
      "game.give('wand')",
      "on.enter('gate', () => {})",
      "variables.rung = 'two'",
      "game.hide('floor')",
      'fetch("x")',
    ]
    expect(typeErrors([...wrong, ...examples])).toEqual(wrong.map((_, n) => `/${n}.ts`))
  })

  it('name each call that the sandbox has, as does the manual', () => {
    const declared = /declare const game: \{(.*?)\n\}/s.exec(scriptTypes(level))![1]
    expect([...declared.matchAll(/^ {2}(\w+)\(/gm)].map(([, name]) => name).sort()).toEqual(
      Object.keys(GAME_CALLS).sort(),
    )
    expect(Object.keys(GAME_CALLS).filter((name) => !manual.includes(`\`game.${name}(`))).toEqual([])
  })
})

describe('the example in the manual', () => {
  const run = (number: number, more = {}) => play({ ...level, ...more }, { 'example.ts': examples[number] })

  it('greets only once', async () => {
    const { walkTo, seen } = await run(0)
    for (const x of [5, 0, 5]) walkTo(x, 0)
    expect(seen('say')).toEqual([{ type: 'say', text: 'Wipe your feet.', speaker: 'Keeper' }])
  })

  it('opens the gate for the bells in order alone', async () => {
    const { use, isOn } = await run(1)
    for (const bell of ['low', 'mid', 'high', 'low', 'high']) use(`${bell}-bell`)
    expect(isOn('gate')).toBe(false)
    use('mid-bell')
    expect(isOn('gate')).toBe(true)
  })

  it('closes the gate again', async () => {
    const { use, wait, isOn } = await run(2)
    use('lever')
    wait(4.9)
    expect(isOn('gate')).toBe(true)
    wait(0.1)
    expect([isOn('gate'), isOn('lever')]).toEqual([false, false])
  })

  it('burns the cobweb away', async () => {
    const { use, order, walkTo, game } = await run(3)
    order({ type: 'set-item', item: 'torch', count: 1 })
    use('cobweb', 'torch')
    walkTo(0, 3, 60)
    expect(game.state).toMatchObject({ inventory: [], objective: 'Go through the arch.' })
    expect(game.walker.position.z).toBeCloseTo(3, 0)
  })

  it('catches the player unless something is in the way', async () => {
    const plain = await run(4)
    const screened = await run(4, { objects: [...level.objects, box('screen', [7, 1, 0], [0.1, 2, 4])] })
    for (const { walkTo } of [plain, screened]) walkTo(5, 0)
    expect([plain, screened].map(({ game }) => Math.round(game.walker.position.x))).toEqual([-9, 5])
    expect(examples).toHaveLength(5)
  })
})

it('plays clips on what has an animation, and says so of what has none', async () => {
  const objects = level.objects.map((object) =>
    object.id === 'gate' ? { ...object, animation: {} } : object,
  )
  const script = `on.start(() => { game.playAnimation('gate', 'Spin', true); game.stopAnimation('gate'); game.playAnimation('lift', 'Spin') })`
  const { wait, seen } = await play({ ...level, objects }, { 'all.ts': script })
  wait(0.1)
  expect(seen('animate')).toEqual([
    { type: 'animate', object: 'gate', clip: 'Spin', loop: true },
    { type: 'animate', object: 'gate', loop: false },
  ])
  expect(seen('error')[0].message).toContain('has no animation')
})

it('runs the rest of the API', async () => {
  const script = `
    on.start(() => { game.give('torch'); game.give('torch'); game.sendLift('lift'); game.startTimer('never', 1); game.stopTimer('never') })
    on.timer('never', () => console.log('never'))
    on.arrive('lift', (stop) => { console.log(stop, game.positionOf('lift')); game.setSafePoint('cell') })
    on.combine('beacon', () => { console.log(game.count('torch'), game.has('beacon'), game.isShown('gate')); game.playSound('a.ogg', 'gate'); game.startDialogue('hello'); game.win() })`
  const { wait, order, seen, game } = await play(level, { 'all.ts': script })
  wait(2.1)
  order({ type: 'combine', item: 'torch', with: 'torch' })
  expect([...seen('log'), ...seen('error')].map(({ message }) => message)).toEqual([
    '1 [9,3,9]',
    '0 true true',
  ])
  expect(seen('sound')).toEqual([{ type: 'sound', source: 'a.ogg', at: 'gate' }])
  expect(game.state).toMatchObject({ won: true, dialogue: 0, safePoint: { position: [-9, 0, -9] } })
})
