import { z } from 'zod'
import { defineJob } from '../job.ts'
import { levelToKnow, openLevelSchema, PLAYTEST_JOB } from '../playtest-job.ts'

/** Copies picked or dropped playtests into the project. One bad file does not stop the rest. */
export const job = defineJob({
  ...PLAYTEST_JOB,
  name: 'add-playtests',
  input: openLevelSchema.extend({ paths: z.array(z.string()) }),
  prepare: (input, access) => ({
    level: levelToKnow(input, access),
    paths: input.paths.map(access.readable),
  }),
  describe: () => 'Adding the playtests',
  async run({ level, paths }, { progress, signal }) {
    const { addPlaytests } = await import('../../project/add-playtests.ts')
    const { knownLevel } = await import('../../project/playtest-files.ts')
    return addPlaytests(level.folder, await knownLevel(level.folder, level, level.file), paths, (now) => {
      signal.throwIfAborted()
      progress(now)
    })
  },
})

export type AddPlaytestsJob = typeof job
