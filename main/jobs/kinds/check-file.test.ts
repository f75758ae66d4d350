import { join } from 'node:path'
import { expect, it } from 'vitest'
import { emptyLevel } from '../../../core/level/schema/level.ts'
import { scratchFolder } from '../../files/testing/folders.ts'
import { runnerInProcess } from '../testing/in-process.ts'
import { job } from './check-file.ts'

it.each([
  ['unreadable-file', 'broken.glb'],
  ['missing-file', 'gone.obj'],
])(
  'the command refuses a level with a %s, and calls it undecided once that is accepted',
  async (kind, source) => {
    const check = (accepted) => {
      const objects = [
        { id: 'cell', position: [0, 1.5, 0], shape: { type: 'room', size: [3, 3.5, 3] } },
        { id: 'start', role: { type: 'spawn' } },
        { id: 'statue', shape: { type: 'mesh', source } },
      ]
      const level = { ...emptyLevel('Cell'), objects, accepted }
      const folder = scratchFolder({ 'broken.glb': 'not a mesh', 'a.level.json': JSON.stringify(level) })
      return runnerInProcess.run(job, { file: join(folder, 'a.level.json'), threads: 1 })
    }
    await expect(check([])).rejects.toThrow(source)
    const { report } = await check([{ kind, position: [0, 0, 0], reason: 'It comes later' }])
    expect([report.verdict, report.explored.complete]).toEqual(['undecided', true])
  },
)
