import { z } from 'zod'
import { InputError } from '../../../core/level/input-error.ts'
import { documentSchema } from '../../project/journal.ts'
import { defineJob } from '../job.ts'
import { PLAYTEST_JOB } from '../playtest-job.ts'

/** Reads one visit of a playtest, and finds how far its inputs still play the same. It gives them if that is all the way. */
export const job = defineJob({
  ...PLAYTEST_JOB,
  name: 'try-playtest',
  input: z.object({
    projectId: z.string(),
    document: documentSchema,
    file: z.string(),
    attempt: z.int().min(0),
    number: z.int().min(0),
  }),
  prepare: ({ projectId, ...rest }, access) => ({ folder: access.folderOf(projectId), ...rest }),
  describe: ({ file }) => `${file}: trying its inputs`,
  async run({ folder, document, file, attempt: place, number }, { progress }) {
    const { bakeProject } = await import('../../project/bake-project.ts')
    const { playtestPath, readPlaytest } = await import('../../project/playtest-files.ts')
    const { inputsOfVisit } = await import('../../../core/playtest/playtest.ts')
    const { ticksPlayedAlike } = await import('../../../core/playtest/follow.ts')
    const { createCampaign } = await import('../../../core/play/campaign/campaign.ts')
    const { createSimulation } = await import('../../../core/play/simulation.ts')
    const attempt = (await readPlaytest(playtestPath(folder, file))).playtest.attempts.at(place)
    const visit = attempt?.visits.at(number)
    if (!attempt || !visit) throw new InputError(file, 'it has changed since it was read. Try again.')
    const replay = inputsOfVisit(attempt, number)
    if (!replay) return { visit }
    const { baked } = await bakeProject(folder, document, progress)
    progress({ stage: 'Trying its inputs on the level as it is now' })
    const levels = { paths: [''], load: () => createSimulation(baked) }
    const { simulation } = await createCampaign(levels, { carried: visit.carried })
    const alike = ticksPlayedAlike(simulation, replay, visit)
    // Inputs are most of a recording, and are of no use to the page once they go astray.
    return { visit, replay: alike === visit.ticks ? replay : undefined, alike }
  },
})

export type TryPlaytestJob = typeof job
