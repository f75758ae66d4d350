import { describe, expect, it } from 'vitest'
import { box, play, yard } from '../testing/levels.ts'

const level = yard(
  [
    box('bell', [0, 1.5, -1], [0.3, 0.3, 0.3], { type: 'switch' }),
    box('horn', [1, 1.5, 0], [0.3, 0.3, 0.3], { type: 'switch' }),
  ],
  {
    variables: [
      { id: 'count', value: 0 },
      { id: '__proto__', value: 'mine' },
    ],
  },
)

/** The body is on line 2. */
async function ring(body: string, top = '') {
  const session = await play(level, {
    'a.ts': `${top}; on.use('bell', () => {\n${body}\n})\non.use('horn', () => { variables.count++ })`,
  })
  session.use('bell')
  return { ...session, logs: () => session.seen('log').map(({ message }) => message) }
}

describe('a script that runs away', () => {
  it.each([
    ['an endless loop', 'for (;;) {}', 'too long'],
    [
      'a loop that catches its own stopping',
      'for (;;) try { for (;;) {} } catch {} finally { continue }',
      'too long',
    ],
    ['a loop over a heavy built-in', 'const a = Array(1e5).fill(1); for (;;) a.sort()', 'too long'],
    [
      'a loop that spreads a long list',
      'const a = Array(1e5).fill(1); for (;;) try { [...a] } catch {}',
      'too long',
    ],
    ['a loop that makes long strings', "for (;;) 'x'.repeat(1e6)", 'too long'],
    ['a search of a huge sparse list', 'Array(4e9).indexOf(1)', 'too long'],
    ['a pattern that backtracks', "/(a+)+$/.test('a'.repeat(60) + 'b')", 'too long'],
    ['a flood of calls', "for (;;) try { game.say('hi') } catch {}", 'too long'],
    ['runaway strings', "const a = []; for (;;) a.push('x'.repeat(1e5) + a.length)", 'memory'],
    ['runaway objects', 'let a = {}; for (;;) a = { a, b: [1, 2, 3] }', 'memory'],
    ['recursion', 'const f = (): number => f() + 1; f()', 'too deep'],
    ['recursion through a built-in', 'const f = (): unknown => [1].map(f); f()', 'too deep'],
    ['recursion in a getter', 'const a = { get b(): unknown { return this.b } }; a.b', 'too deep'],
    ['deeply nested JSON', "JSON.parse('['.repeat(1e5))", 'too deep'],
    [
      'deeply nested data',
      'let a: unknown[] = []; for (let n = 0; n < 5e4; n++) a = [a]; JSON.stringify(a)',
      'too deep',
    ],
    ['deeply nested code', "eval('('.repeat(1e5))", 'too deep'],
    ['a deeply nested pattern', "new RegExp('(?:'.repeat(1e5))", 'too deep'],
    ['an error that never finishes describing itself', 'throw { get message() { for (;;) {} } }', ''],
  ])('is stopped for %s, and the next event runs', async (_, body, words) => {
    const { seen, use, game } = await ring(body)
    expect(seen('error')).toHaveLength(1)
    expect(seen('error')[0]).toMatchObject({ file: 'a.ts', message: expect.stringContaining(words) })
    if (words === 'too deep') for (let n = 0; n < 3; n++) use('bell')
    use('horn')
    expect(game.state.variables[0]).toBe(1)
  })

  it('is stopped at the same step every time', async () => {
    const { use, game } = await ring('for (let n = 0; ; n++) if (n % 1000 === 0) variables.count = n')
    const first = game.state.variables[0]
    use('horn')
    use('bell')
    expect(first).toBeGreaterThan(1e5)
    expect(game.state.variables[0]).toBe(first)
  })

  it.each(['for (;;) {}', "const a = []; for (;;) a.push('x'.repeat(1e5) + a.length)"])(
    'is stopped while it loads: %s',
    async (text) => {
      const { seen } = await play(level, { 'a.ts': `\n{ ${text} }` })
      expect(seen('error')).toMatchObject([{ file: 'a.ts', message: expect.stringContaining('stopped') }])
    },
  )

  it('is stopped when handlers set each other off', async () => {
    const { seen, use } = await play(level, {
      'a.ts': "on.turnOn('bell', () => game.close('bell')); on.turnOff('bell', () => game.open('bell'))",
    })
    use('bell')
    expect(seen('error')).toMatchObject([{ message: expect.stringContaining('"bell" set each other off') }])
  })
})

describe('the sandbox', () => {
  it('keeps nothing from one event to the next, wherever it is put', async () => {
    const top = 'let plain = 0; const list = Array(50000).fill(0); const closure = ((n) => () => ++n)(0)'
    const body = `const g = globalThis as any, o = Object.prototype as any
      console.log(++plain, ++list[49999], closure(), (g.kept = (g.kept ?? 0) + 1), (o.kept2 = (o.kept2 ?? 0) + 1), Symbol.keyFor(Symbol.for('s')))`
    const { use, logs } = await ring(body, top)
    use('bell')
    use('bell')
    expect(logs()).toEqual(Array(3).fill('1 1 1 1 1 s'))
  })

  it('has no way to the host, the clock, files or the network', async () => {
    const names =
      'host process window self document fetch XMLHttpRequest WebSocket WebAssembly importScripts Date performance std os WeakRef'
    const { logs } = await ring(
      `const g = game.say.constructor('return globalThis')(); console.log('${names}'.split(' ').filter((name) => name in g))`,
    )
    expect(logs()).toEqual(['[]'])
    const { seen } = await play(level, {
      'a.ts': "import fs from 'node:fs'\nconsole.log(fs)",
      'b.ts': "\nimport '../../secret.ts'",
    })
    expect(seen('error')).toMatchObject([
      { file: 'a.ts', line: 1 },
      { file: 'b.ts', line: 2 },
    ])
  })

  it('gives the same random numbers in every game, and new ones for each event', async () => {
    const [one, other] = [
      await ring('console.log(Math.random(), game.random())'),
      await ring('console.log(Math.random(), game.random())'),
    ]
    expect(one.logs()).toEqual(other.logs())
    one.use('bell')
    expect(new Set(one.logs().join(' ').split(' ')).size).toBe(4)
  })

  it('treats any name as a name', async () => {
    const { logs } = await ring(
      "variables['__proto__'] += '!'; console.log(variables['__proto__'], Object.keys(variables))",
    )
    expect(logs()).toEqual(['mine! ["count","__proto__"]'])
  })

  it('cuts a flood of logs short', async () => {
    expect(
      (await ring("for (let n = 0; n < 500; n++) console.log('x'.repeat(5000))")).logs().join('').length,
    ).toBeLessThan(210_000)
  })

  it.each([
    ["game.open('nowhere')", 'There is no object "nowhere"'],
    ["game.hide('floor')", 'Give it a role'],
    ["game.give('wand')", 'There is no item "wand"'],
    ["variables.count = 'many'", 'holds a number'],
    ['variables.count = 0 / 0', 'NaN'],
    ['variables.lost++', 'There is no variable "lost"'],
    ['game.castRay([0, 0, 0], [0, 0, 0])', 'must not be zero'],
    ["game.playSound('https://example.invalid/a.ogg')", "in the level's folder"],
    ["game.startTimer('t', -1)", 'from 0 to 3600'],
    ['on.start(() => {})', 'top level'],
    ['Date.now()', 'no clock'],
    ['const a: any = null; a.b', 'null'],
  ])('refuses %s at its line', async (body, words) => {
    expect((await ring(body)).seen('error')).toMatchObject([
      { file: 'a.ts', line: 2, message: expect.stringContaining(words) },
    ])
  })
})

describe('loading', () => {
  it('lets files import each other, listed or not, running each once', async () => {
    const { seen, use } = await play(
      { ...level, scripts: ['scripts/main.ts'] },
      {
        'scripts/unused.ts': 'not a script (',
        'scripts/main.ts':
          "import { greet, type Name } from './lib/words'\r\nconst who: Name = 'you'\r\non.use('bell', () => greet(who))",
        'scripts/lib/words.ts':
          "import '../main.js'\nexport type Name = string\nconsole.log('loaded')\nexport function greet(name: Name) {\n  console.log(`hello ${name}`)\n}",
      },
    )
    use('bell')
    expect(seen('log')).toEqual([
      { type: 'log', message: 'loaded', file: 'scripts/lib/words.ts', line: 3 },
      { type: 'log', message: 'hello you', file: 'scripts/lib/words.ts', line: 5 },
    ])
  })

  it('names the line of each fault, and runs the rest', async () => {
    const { seen, use, game } = await play(
      { ...level, scripts: ['a.ts', 'b.ts', 'c.ts', 'd.ts', 'gone.ts'] },
      {
        'a.ts': '\nconst x = (',
        'b.ts': 'const x = 1\n\nconst x = 2',
        'c.ts':
          "on.enter('bell', () => {})\non.use('gong', () => {})\non.use('horn', () => { variables.count = 7 })",
        'd.ts': "\n\n\ngame.say('early')",
      },
    )
    use('horn')
    expect(
      seen('error')
        .map(({ file, line }) => `${file}:${line}`)
        .sort(),
    ).toEqual(['a.ts:2', 'b.ts:3', 'c.ts:1', 'c.ts:2', 'd.ts:4', 'gone.ts:undefined'])
    expect(game.state.variables[0]).toBe(7)
  })

  it('says that a handler cannot wait', async () => {
    const { seen } = await play(level, { 'a.ts': '\non.start(async () => { await 1 })' })
    expect(seen('error')).toMatchObject([{ line: 2, message: expect.stringContaining('cannot wait') }])
  })
})
