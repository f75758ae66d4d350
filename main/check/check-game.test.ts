import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { gameOf, pathOf } from '../../core/check/testing/games.ts'
import { gated, lever, open, ROOM } from '../../core/check/testing/halls.ts'
import { block, goalAt, levelOf, spawnAt, thingAt, wallsRound } from '../../core/check/testing/sites.ts'
import { runGameReplay, runReplay } from '../../core/play/replay.ts'
import { box } from '../../core/play/testing/levels.ts'
import { hasShared, sharedNote, sharedPath } from '../files/testing/folders.ts'
import { loadLevelOrGame } from '../project/load-game.ts'
import { checkGame } from './check-game.ts'
import { checkProject } from './check-project.ts'
import { createWarmth } from './warmth.ts'

const answers = hasShared ? JSON.parse(readFileSync(sharedPath('games', 'expected.json'), 'utf8')) : {}

async function checkFile(file: string) {
  const loaded = await loadLevelOrGame(file)
  if (loaded.game) {
    const { report, baked } = await checkGame(loaded, { threads: 1 })
    const paths = loaded.levels.map(({ path }) => path)
    return { report, play: (replay) => runGameReplay(paths, baked, replay) }
  }
  const [{ folder, document }] = loaded.levels
  const { report, baked } = await checkProject(folder, document, { threads: 1 })
  return { report, play: (replay) => runReplay(baked, replay) }
}

describe.skipIf(!hasShared)(`a game whose answer is known${sharedNote}`, () => {
  it('gets it', async () => {
    expect(Object.keys(answers)).not.toEqual([])
    for (const [name, { verdict, kinds = [] }] of Object.entries(answers)) {
      const { report, play } = await checkFile(sharedPath('games', name))
      const errors = report.findings.filter(({ severity }) => severity === 'error')
      expect([name, report.verdict, errors.map(({ kind }) => kind)]).toEqual([name, verdict[0], kinds])
      expect((await play(report.walkthrough)).outcome).toBe('won')
      for (const { kind, replay } of errors)
        expect((await play(replay)).outcome).toBe(kind === 'skippable' ? 'won' : 'ended')
    }
  })
})

describe('the check of a game', () => {
  const key = thingAt('key', -2, 1, 3, { type: 'item', item: 'key' })
  const first = gated({ byHand: true }, [key])
  const second = gated({ byHand: true, needs: 'key' }, [])

  it('takes an item from an earlier level for no broken reference, but a goal that leads nowhere', async () => {
    const lost = box('lost', [-2, 1, 2], [1, 2, 1], { type: 'goal', leadsTo: 'cellar.level.json' })
    const { report } = await checkGame(gameOf([first, { ...second, objects: [...second.objects, lost] }]), {
      threads: 1,
    })
    const broken = report.findings.filter(({ kind }) => kind === 'broken-reference')
    expect(broken).toMatchObject([{ level: pathOf(1), objects: ['lost'] }])
  })

  it('searches only the level that was edited, and says what a cold check says', async () => {
    const warmths = [createWarmth(), createWarmth()]
    const verdicts: string[] = []
    const searches = []
    const wired = gated({}, [lever], { wires: [{ from: 'lever', when: 'on', do: [open('gate')] }] })
    for (const edited of [second, wired, second]) {
      const game = gameOf([first, edited])
      const { report } = await checkGame(game, { threads: 1, warmths })
      const cold = (await checkGame(game, { threads: 1 })).report
      expect(report.findings.map(({ message }) => message)).toEqual(
        cold.findings.map(({ message }) => message),
      )
      verdicts.push(report.verdict)
      searches.push(warmths.map(({ inGame }) => inGame.search.inquiry))
    }
    expect(verdicts).toEqual(['fail', 'pass', 'fail'])
    expect([0, 1].map((level) => new Set(searches.map((both) => both[level])).size)).toEqual([1, 3])
  })

  it('calls a required step fragile if a stronger player can skip it', async () => {
    const hall = [-4, 6]
    const wall = block(
      ROOM,
      [0, 1.2],
      [-0.1, 0.1],
      { type: 'door', byHand: false, motion: 'slide-down' },
      'gate',
    )
    const level = levelOf(
      [
        ...wallsRound(ROOM, hall),
        block(ROOM, [-0.3, 0], hall),
        wall,
        spawnAt(2, 0, 5),
        goalAt(0, 0, -3.4),
        { ...lever, required: true },
      ],
      { player: { jumpHeight: 0.9 }, wires: [{ from: 'lever', when: 'on', do: [open('gate')] }] },
    )
    const { report } = await checkGame(gameOf([first, level]), { threads: 1, margin: 50 })
    expect(report.findings.filter(({ kind }) => kind !== 'unreachable')).toMatchObject([
      { kind: 'fragile', level: pathOf(1), message: expect.stringContaining('skip') },
    ])
  })
})
