import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { runGameReplay } from '../../core/play/replay.ts'
import { bakeProject } from '../project/bake-project.ts'
import { loadGame } from '../project/load-game.ts'
import { SHOWCASE } from '../project/testing/lighthouse.ts'
import { checkGame } from './check-game.ts'

it('the showcase is won by its stored walkthrough', async () => {
  const game = await loadGame(SHOWCASE)
  const baked = await Promise.all(
    game.levels.map(async ({ folder, document }) => (await bakeProject(folder, document)).baked),
  )
  const replay = JSON.parse(readFileSync(new URL('testing/showcase.replay.json', import.meta.url), 'utf8'))
  expect((await runGameReplay(game.game.levels, baked, replay)).outcome).toBe('won')
})

it.skipIf(!process.env.FOOTHOLD_LONG)(
  'the showcase has no finding, and its solution is told as a player would go about it (a long run: set FOOTHOLD_LONG=1)',
  { timeout: 600_000 },
  async () => {
    const game = await loadGame(SHOWCASE)
    const { report, baked } = await checkGame(game, { threads: 1 })
    const { findings, verdict, steps, levels, links, races, walkthrough } = report
    expect([verdict, findings]).toEqual(['pass', []])
    expect((await runGameReplay(game.game.levels, baked, walkthrough)).outcome).toBe('won')
    expect(steps.slice(-4).map(({ text }) => text)).toEqual([
      'ride lift',
      'put Lit burner in great-lamp',
      'wait',
      'reach lookout',
    ])
    expect(races.map(({ object }) => object)).toEqual(['storm-gate'])
    expect(links.map(({ object, carries }) => [object, carries.map(({ id }) => id)])).toContainEqual([
      'to-lighthouse',
      ['crank'],
    ])
    const { nodes, edges } = levels[2].unlocks
    expect(nodes.filter(({ reached }) => !reached)).toEqual([])
    expect(edges).toContainEqual({
      from: 'object:great-lamp',
      to: 'object:gallery-door',
      label: 'opens, by script',
    })
  },
)
