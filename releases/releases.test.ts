import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { loadPackage } from '../core/package/runtime.ts'
import { gamePackage } from '../core/package/testing/packages.ts'
import { createBackend } from '../main/api/backend.ts'
import { asNewUser } from '../main/api/testing/page.ts'
import { runCommandLine } from '../main/cli/program.ts'
import { openPackage } from '../main/export/open-package.ts'
import { unpackProject } from '../main/export/project-content.ts'
import { scratchFolder } from '../main/files/testing/folders.ts'
import { installedPath } from '../main/project/installation.ts'
import { call, openAndSave } from './product.ts'
import { SURFACES } from './public-names.ts'
import { controlsOf, TICKS_A_LINE, trace } from './trace.ts'

// Jobs run in the test's own process, so that it is today's source that is tested, and not the last build.
vi.mock('../main/jobs/job-runner.ts', async () => {
  const { runnerInProcess } = await import('../main/jobs/testing/in-process.ts')
  return { createJobRunner: () => runnerInProcess }
})

async function command(...words) {
  let printed = ''
  const print = (text) => Boolean((printed += text))
  vi.spyOn(console, 'log').mockImplementation(print)
  vi.spyOn(process.stdout, 'write').mockImplementation(print)
  vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  await runCommandLine(words)
  vi.restoreAllMocks()
  process.exitCode = 0
  return printed
}

function today() {
  asNewUser()
  const backend = createBackend({ host: 'browser' })
  onTestFinished(() => backend.close())
  return {
    loadPackage,
    types: {
      runtime: installedPath('core/package/runtime.ts'),
      collision: installedPath('core/collision/index.ts'),
    },
    command,
    request: (path, init) => backend.handle(new Request(`http://localhost/${path}`, init)),
  }
}

const VERSIONS = readdirSync(installedPath('releases')).filter((name) => /^\d/.test(name))

describe.each(VERSIONS)('release %s', (version) => {
  const stored = (name) => installedPath('releases', version, name)
  const json = (file) => JSON.parse(readFileSync(file, 'utf8'))
  const played = json(stored('played.json'))
  const controls = controlsOf(json(stored('workshop.replay.json')))
  const gameOf = async (file) => (await loadPackage(readFileSync(file))).createGame()

  function copyOfProject() {
    const copy = scratchFolder()
    cpSync(stored('project'), copy, { recursive: true })
    return copy
  }

  /** Names the first second that differs, since all that follow it differ too. */
  function expectTrace(game, from = 0, to = played.trace.length) {
    const lines = trace(game, controls.slice(from * TICKS_A_LINE, to * TICKS_A_LINE), played.followed)
    played.trace.slice(from, to).forEach((line, at) => expect(lines[at], `second ${from + at}`).toBe(line))
  }

  test('its package plays the same, to the tick', async () => {
    expectTrace(await gameOf(stored('workshop.foothold')))
  })

  test.each(played.saves)('its game saved during $during goes on the same', async ({ line, text }) => {
    const game = await gameOf(stored('workshop.foothold'))
    game.restore(text)
    game.restore(game.save())
    expectTrace(game, line, line + 60)
  })

  test('its saved game is refused by another level, and by a game', async () => {
    const level = json(stored('project/sound.level.json'))
    const game = await (await loadPackage(await gamePackage({ 'workshop.level.json': level }))).createGame()
    for (const other of [await gameOf(stored('sound.foothold')), game])
      expect(() => other.restore(played.saves[0].text)).toThrow('it is of another level')
  })

  test('its package opens as the project that it was made from', async () => {
    const { archive } = await openPackage(stored('workshop.foothold'))
    const { level } = await unpackProject(archive, scratchFolder())
    expect(level).toEqual(json(stored('project/workshop.level.json')))
  })

  test('its level opens whole, and saved and exported again it plays the same', async () => {
    const project = copyOfProject()
    const [level, exported] = [join(project, 'workshop.level.json'), join(project, 'again.foothold')]
    const released = json(level)
    expect(await openAndSave(today(), level)).toEqual(released)
    expect(json(level)).toEqual(released)
    await command('export', level, '-o', exported, '--force', '--budget', '1')
    expectTrace(await gameOf(exported))
  })

  test('its replay ends the same on the command line', async () => {
    const files = [stored('project/workshop.level.json'), stored('workshop.replay.json')]
    expect(JSON.parse(await command('replay', ...files, '--json'))).toMatchObject(played.replayed)
  })

  test('its validated package verifies, and its walkthrough wins', async () => {
    const verified = JSON.parse(await command('verify', stored('sound.foothold'), '--json'))
    expect(verified).toMatchObject({ ok: true, verdict: 'pass', validated: true, outcome: 'won' })
    const level = await loadPackage(readFileSync(stored('sound.foothold')))
    const game = await level.createGame()
    for (const input of level.walkthrough()) game.step(input)
    expect(game.won).toBe(true)
  })

  test('its settings are read, and outlive a change to another', async () => {
    const product = today()
    cpSync(stored('settings.json'), join(process.env.FOOTHOLD_HOME, 'config', 'settings.json'))
    await call(product, 'settings.write', { key: 'another', value: 1 })
    expect(await call(product, 'settings.read')).toEqual({
      ...json(stored('settings.json')).value,
      another: 1,
    })
  })

  test.each(readdirSync(stored('names')))('all the names in %s are still there', async (file) => {
    const names = new Set(await SURFACES[file.replace('.txt', '')](today(), copyOfProject()))
    const released = readFileSync(stored(`names/${file}`), 'utf8')
      .trim()
      .split('\n')
    expect(released.filter((name) => !names.has(name))).toEqual([])
  })
})
