import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import type { Finding } from '../../core/check/report.ts'
import { clutteredLevel } from '../../core/check/testing/clutter.ts'
import { displaced, gapAcross } from '../../core/check/testing/sites.ts'
import { seeded } from '../../core/collision/testing/wander.ts'
import type { Triple } from '../../core/geometry/vec3.ts'
import { runReplay } from '../../core/play/replay.ts'
import { yard } from '../../core/play/testing/levels.ts'
import { hasShared, scratchFolder, sharedNote, sharedPath } from '../files/testing/folders.ts'
import { loadLevel } from '../project/load-level.ts'
import { checkProject } from './check-project.ts'

type Answers = Record<string, { verdict: string; kinds?: string[]; near?: Triple }>
const answers: Answers = hasShared
  ? JSON.parse(readFileSync(sharedPath('cases/expected.json'), 'utf8'))
  : { none: { verdict: '' } }

describe.skipIf(!hasShared)(`the known cases${sharedNote}`, () => {
  it.each(Object.keys(answers).map((name, seed) => [name, seed] as const))(
    'gives %s its answer, also turned and shifted',
    async (name, seed) => {
      const { verdict, kinds, near } = answers[name]
      const { folder, document } = await loadLevel(sharedPath('cases', name))
      for (const { level, move } of [
        { level: document.level, move: (point: Triple) => point },
        displaced(document.level, seeded(seed)),
      ]) {
        const { report, baked } = await checkProject(folder, { ...document, level }, { threads: 1 })
        const errors = report.findings.filter(({ severity }) => severity === 'error')
        expect(report.verdict).toBe(verdict)
        expect(errors.filter(({ kind }) => !kinds?.includes(kind))).toEqual([])
        if (near)
          expect(Math.min(...errors.map(({ position }) => gapAcross(position, move(near))))).toBeLessThan(2.5)
        if (verdict === 'pass') expect((await runReplay(baked, report.walkthrough!)).outcome).toBe('won')
        for (const { kind, replay } of errors)
          if (kind === 'leak') expect((await runReplay(baked, replay!)).outcome).toBe('fell')
      }
    },
  )
})

describe('checking a project', () => {
  it('gives the same report on any number of threads, and tells each finding as it comes', async () => {
    const { objects, ...rest } = clutteredLevel(120)
    const document = { level: { ...rest, objects: objects.filter((_, at) => at !== 2) }, scripts: {} }
    const told: Finding[] = []
    const alone = await checkProject('.', document, {
      threads: 1,
      onFinding: (finding) => told.push(finding),
    })
    const shared = await checkProject('.', document, { threads: 3, hiresAtOnce: true })
    expect(shared.report).toEqual(alone.report)
    expect(told.map(({ kind }) => kind)).toContain('leak')
    expect(alone.report.findings).toEqual(expect.arrayContaining(told))
  })

  it('reports meshes that are missing or broken by their paths in the project, and writes nothing', async () => {
    const folder = scratchFolder({ 'broken.glb': 'not a mesh' })
    const level = yard(
      ['gone.obj', 'broken.glb'].map((source) => ({ id: source, shape: { type: 'mesh', source } })),
    )
    const { report } = await checkProject(folder, { level, scripts: {} }, { budget: 100 })
    expect(report).toMatchObject({
      verdict: 'fail',
      findings: [{ kind: 'missing-file' }, { kind: 'unreadable-file' }, { kind: 'undecided' }],
    })
    expect(JSON.stringify(report)).not.toContain(folder)
    expect(readdirSync(folder)).toEqual(['broken.glb'])
  })

  it('points at each object whose part a mesh has lost', async () => {
    const folder = scratchFolder({ 'a.obj': 'o floor\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n' })
    const level = yard(
      ['floor', 'door', 'lever'].map((node) => ({
        id: `the-${node}`,
        shape: { type: 'mesh', source: 'a.obj', node },
      })),
    )
    const { findings } = (await checkProject(folder, { level, scripts: {} }, { budget: 100 })).report
    expect(findings.filter(({ kind }) => kind === 'unreadable-file')).toMatchObject([
      { objects: ['the-door'], message: expect.stringContaining('no part named "door"') },
      { objects: ['the-lever'], message: expect.stringContaining('no part named "lever"') },
    ])
  })

  it('is cancelled by a throw from its progress', async () => {
    const onProgress = ({ stage }: { stage: string }) => {
      if (stage === 'Exploring') throw new Error('Cancelled')
    }
    await expect(checkProject('.', { level: yard(), scripts: {} }, { onProgress })).rejects.toThrow(
      'Cancelled',
    )
  })
})
