import { expect, it } from 'vitest'
import { installedPath } from '../project/installation.ts'
import { loadLevel } from '../project/load-level.ts'
import { checkProject } from './check-project.ts'

it('the showcase has no finding, and its solution is told as a player would go about it', async () => {
  const { folder, document } = await loadLevel(
    installedPath('resources', 'levels', 'keeper', 'keeper.level.json'),
  )
  const { findings, verdict, steps, unlocks } = (await checkProject(folder, document)).report
  expect([verdict, findings]).toEqual(['pass', []])
  expect(steps.slice(-4).map(({ text }) => text)).toEqual([
    'ride lift',
    'put Lit burner in great-lamp',
    'wait',
    'reach lookout',
  ])
  expect(unlocks.nodes.filter(({ reached }) => !reached)).toEqual([])
  expect(unlocks.edges).toContainEqual({
    from: 'object:great-lamp',
    to: 'object:gallery-door',
    label: 'opens, by script',
  })
})
