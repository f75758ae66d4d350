import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { jsonIn, rewrite } from '../../core/package/testing/packages.ts'
import { box } from '../../core/play/testing/levels.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { installedPath } from '../project/installation.ts'
import { loadLevel } from '../project/load-level.ts'
import { exportLevel, type ExportTask } from './export-level.ts'
import { openPackage } from './open-package.ts'
import { unpackProject } from './project-content.ts'
import type { ExportStage, ExportWatcher } from './run-export.ts'
import { cell, projectOf, type Project } from './testing/projects.ts'
import { floorGaps } from './testing/readers.ts'
import { verifyPackage } from './verify-package.ts'

const SCRIPT = "on.enter('exit', () => game.playSound(`sounds/step-${1}.ogg`))\n"
const furnished = (script = SCRIPT) =>
  projectOf(
    cell([
      { id: 'rock', position: [1, 0, 1], shape: { type: 'mesh', source: 'wedge.obj' } },
      { id: 'hum', sound: { source: 'sounds/bell.ogg' } },
    ]),
    { 'main.ts': script },
  )
const walled = () => projectOf(cell([box('wall', [0, 1.25, -1.5], [8, 3, 0.2])]))

async function run(project: Project, choices: Partial<ExportTask> = {}, watcher?: ExportWatcher) {
  const to = choices.to ?? join(scratchFolder(), 'level.foothold')
  const result = await exportLevel({ ...project, form: 'package', threads: 1, ...choices, to }, watcher)
  return { ...result, to, zip: existsSync(to) ? readFileSync(to) : Buffer.alloc(0) }
}

const first = await run(furnished())
afterEach(() => void vi.unstubAllEnvs())

describe('an export', () => {
  it('holds what a game needs and what the level was made from, and nothing else', async () => {
    expect(first).toMatchObject({
      written: true,
      validated: true,
      errors: [],
      warnings: [],
      bytes: first.zip.length,
    })
    expect(Object.keys(unzipSync(first.zip)).join(' ')).toBe(
      'manifest.json collision.bin level.glb logic.json project.json project/brick.png project/main.ts project/wedge.mtl ' +
        'project/wedge.obj report.json sounds/sounds/bell.ogg sounds/sounds/step-1.ogg walkthrough.json',
    )
    expect(await verifyPackage(first.to)).toMatchObject({ ok: true, outcome: 'won', rechecked: false })
  })

  it('accounts for every byte by asset', () => {
    const { files } = jsonIn(first.zip, 'manifest.json')
    const total = (sizes: { bytes: number }[]) => sizes.reduce((sum, { bytes }) => sum + bytes, 0)
    expect(total(first.sizes)).toBe(total(Object.values(files)))
    expect(first.sizes).toContainEqual({ name: 'sounds/bell.ogg', bytes: 4 })
    expect(first.sizes.map(({ name }) => name)).toContain('wedge.obj')
  })

  it('gives the same bytes in another folder, time zone and cache, on other threads, with other line ends', async () => {
    const project = furnished(SCRIPT.replace('\n', '\r\n'))
    vi.stubEnv('TZ', 'Pacific/Kiritimati')
    vi.stubEnv('FOOTHOLD_HOME', scratchFolder())
    expect((await run(project, { threads: 2 })).zip.equals(first.zip)).toBe(true)
  })

  it('opens as a project that exports to the same bytes', async () => {
    const folder = scratchFolder()
    const document = await unpackProject((await openPackage(first.to)).archive, folder)
    expect((await run({ folder, document })).zip.equals(first.zip)).toBe(true)
  })

  it('can leave the project out, and then says why it cannot be opened', async () => {
    const { to, zip } = await run(furnished(), { project: false, meshopt: true })
    expect(Object.keys(unzipSync(zip)).filter((path) => path.startsWith('project'))).toEqual([])
    await expect(unpackProject((await openPackage(to)).archive, scratchFolder())).rejects.toThrow(
      'without its project',
    )
  })

  it('can be the GLB alone', async () => {
    const { zip: glb } = await run(furnished(), { form: 'glb' })
    expect(glb.equals(unzipSync(first.zip)['level.glb'])).toBe(true)
  })

  it('never takes the place of a file that the level is made from', async () => {
    const project = furnished()
    const to = join(project.folder, 'wedge.obj')
    await expect(run(project, { to })).rejects.toThrow('an export cannot take its place')
  })

  it.each<ExportStage>(['model', 'write'])(
    'leaves an earlier package whole when cancelled at "%s"',
    async (at) => {
      const folder = scratchFolder({ 'old.foothold': 'old' })
      const controller = new AbortController()
      const watcher = {
        signal: controller.signal,
        onStage: (stage: ExportStage) => stage === at && controller.abort(),
      }
      await expect(run(projectOf(cell()), { to: join(folder, 'old.foothold') }, watcher)).rejects.toThrow(
        'aborted',
      )
      expect([readdirSync(folder), readFileSync(join(folder, 'old.foothold'), 'utf8')]).toEqual([
        ['old.foothold'],
        'old',
      ])
    },
  )
})

describe('a level that does not pass', () => {
  it('is refused with the list, and nothing is written', async () => {
    const result = await run(walled())
    expect(result).toMatchObject({
      written: false,
      verdict: 'fail',
      failed: ['check'],
      findings: [{ kind: 'unwinnable' }],
    })
    expect(existsSync(result.to)).toBe(false)
  })

  it('is refused when undecided', async () => {
    expect(await run(projectOf(cell()), { budget: 10 })).toMatchObject({
      written: false,
      verdict: 'undecided',
    })
  })

  it('is exported by force, without what is missing, as not validated', async () => {
    const broken = cell([
      { id: 'gone', shape: { type: 'mesh', source: 'gone.obj' }, sound: { source: 'gone.ogg' } },
      box('bare', [3, 0, 3], [1, 1, 1], undefined, { material: { texture: 'gone.png' } }),
    ])
    const { zip, to, findings } = await run(projectOf(broken, { 'bad.ts': 'let = =' }), { force: true })
    expect(findings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['missing-file', 'script-error']))
    expect(jsonIn(zip, 'manifest.json')).toMatchObject({ verdict: 'fail', validated: false })
    expect(await verifyPackage(to)).toMatchObject({ ok: true, validated: false })
  })

  it('is validated once its findings are accepted, which the manifest lists', async () => {
    const { document, folder } = walled()
    const [{ kind, position }] = (await run({ document, folder })).findings
    const accepted = [{ kind, position, reason: 'A gallery, for now.' }]
    const { zip } = await run({ folder, document: { ...document, level: { ...document.level, accepted } } })
    expect(jsonIn(zip, 'manifest.json')).toMatchObject({ validated: true, accepted })
  })
})

describe('a package from another version of the simulation', () => {
  async function verifyAsOld(zip: Uint8Array) {
    const file = join(scratchFolder(), 'old.foothold')
    writeFileSync(file, await rewrite(zip, 'manifest.json', (manifest) => (manifest.simulation = 0)))
    return verifyPackage(file)
  }

  it('is checked afresh, so that its old walkthrough need not win', async () => {
    const stale = await rewrite(first.zip, 'walkthrough.json', (replay) => (replay.inputs = []))
    expect(await verifyAsOld(stale)).toMatchObject({ ok: true, rechecked: true, outcome: 'won' })
  })

  it('fails if the level now does', async () => {
    const adrift = await rewrite(first.zip, 'logic.json', (logic) => (logic.spawn.position = [50, 0, 0]))
    expect(await verifyAsOld(adrift)).toMatchObject({ ok: false, verdict: 'fail', validated: false })
  })
})

it('Rapier, given only the colliders in level.glb, finds the floor where we do along the walkthrough', async () => {
  const file = installedPath('resources', 'levels', 'starter', 'starter.level.json')
  const { archive } = await openPackage((await run(await loadLevel(file), { meshopt: true })).to)
  const gaps = await floorGaps(
    await archive.read('level.glb'),
    await archive.readBaked(),
    (await archive.readWalkthrough())!,
  )
  expect(gaps.length).toBeGreaterThan(200)
  expect(Math.max(...gaps)).toBeLessThan(0.002)
})
