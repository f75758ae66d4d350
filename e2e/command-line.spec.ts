import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { watchLevel } from '../main/check/testing/watching.ts'
import { floorObj, TEXTURED_FLOOR } from '../main/project/testing/levels.ts'
import { killDuringWork } from './crash.ts'
import { expect, test, type Scratch } from './fixture.ts'
import { CLI } from './launch.ts'

test.skip(({ host }) => host !== 'browser', 'The command line needs no window.')

function foothold(scratch: Scratch, line: string) {
  const env = { ...process.env, FOOTHOLD_HOME: scratch.path('home') }
  return spawnSync(process.execPath, [CLI, ...line.split(' ')], {
    cwd: scratch.path(),
    env,
    encoding: 'utf8',
  })
}

test('inspect measures a mesh, in the unit and axis that it is given', ({ scratch }) => {
  scratch.write('floor.obj', floorObj(500))
  const { status, stdout } = foothold(scratch, 'inspect floor.obj --unit cm --up z --json')
  expect(status).toBe(0)
  expect(JSON.parse(stdout)).toEqual({
    triangles: 2,
    bounds: { min: [-5, -5, 0], max: [5, 5, 0] },
    warnings: [],
  })
})

test('new makes a level that stands alone, and a replay in it can end or fall', ({ scratch }) => {
  for (const [name, content] of Object.entries(TEXTURED_FLOOR)) scratch.write(`art/${name}`, content)
  expect(
    foothold(scratch, 'new game/a.level.json --from art/floor.obj --scale 2 --spawn -8,0,0').status,
  ).toBe(0)
  expect(readdirSync(scratch.path('game', 'assets')).sort()).toEqual(Object.keys(TEXTURED_FLOOR).sort())
  expect(JSON.parse(readFileSync(scratch.path('game', 'a.level.json'), 'utf8')).objects).toMatchObject([
    { scale: [2, 2, 2] },
    { position: [-8, 0, 0] },
  ])

  const outcomes = [60, 600].map((ticks) => {
    const inputs = [[ticks, 100, 0, 0, 0, 0]]
    scratch.write(
      'walk.json',
      JSON.stringify({ format: 'foothold-replay', version: 1, simulation: 1, inputs }),
    )
    return JSON.parse(foothold(scratch, 'replay game/a.level.json walk.json --json').stdout).outcome
  })
  expect(outcomes).toEqual(['ended', 'fell'])
})

test('bad input or usage is status 2, with the cause, and writes nothing', ({ scratch }) => {
  scratch.write('empty.obj', '')
  scratch.level({}, 'taken.level.json')
  for (const [line, message] of [
    ['chekc', 'no such command or file'],
    ['check a.level.json --margin 100', 'a percentage'],
    ['check a.level.json b.level.json --watch', 'one level'],
    ['inspect', 'missing required argument'],
    ['new a.level.json --spawn 1,2', 'three numbers'],
    ['new made/a.level.json --from empty.obj', /empty\.obj: .*empty/],
    ['new taken.level.json', 'already exists'],
    ['replay taken.level.json taken.level.json --json', 'not a replay'],
  ] as const) {
    const { status, stdout, stderr } = foothold(scratch, line)
    expect([status, stdout], line).toEqual([2, ''])
    expect(stderr).toMatch(message)
  }
  expect(existsSync(scratch.path('made'))).toBe(false)
})

test('check --watch gives a line for each change to the level or its files, and outlasts a broken one', async ({
  scratch,
}) => {
  const objects = [
    { id: 'hall', position: [0, 1.25, 0], shape: { type: 'room', size: [3, 3, 3] } },
    { id: 'start', role: { type: 'spawn' } },
  ]
  const write = (more: object) =>
    scratch.write('a.level.json', JSON.stringify({ format: 'foothold-level', version: 1, objects, ...more }))
  write({})
  const { next, stop } = watchLevel(scratch.path('a.level.json'), { FOOTHOLD_HOME: scratch.path('home') })
  const messages = async () => (await next()).findings.map(({ message }) => message).join(' ')
  try {
    expect((await next()).verdict).toBe('pass')
    scratch.write('a.level.json', '{ "format"')
    expect((await next()).error).toContain('a.level.json')
    write({ objects: [...objects, { id: 'slab', shape: { type: 'mesh', source: 'art/slab.obj' } }] })
    expect((await next()).error).toContain('slab.obj')
    scratch.write('art/slab.obj', floorObj(1))
    expect((await next()).verdict).toBe('pass')
    write({ solutions: ['win.json'], scripts: ['main.ts'] })
    expect(await messages()).toMatch(/"main\.ts" is missing.*"win\.json" is missing/)
    scratch.write('main.ts', "import './more'")
    expect(await messages()).toContain('./more')
    scratch.write('more.ts', '')
    expect((await next()).verdict).toBe('pass')
    scratch.write('win.json', '[]')
    expect(await messages()).toContain('win.json: this is not a replay')
  } finally {
    stop()
  }
})

test('killing the back end during edits and saves damages and loses nothing', async ({ scratch }) => {
  for (const milliseconds of [7, 53, 131])
    await killDuringWork(scratch.path(String(milliseconds)), milliseconds)
})
