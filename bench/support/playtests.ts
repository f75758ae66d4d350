import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { seeded } from '../../core/collision/testing/wander.ts'
import { cutAt, inputsOf, lengthOf } from '../../core/play/replay.ts'
import { createSimulation } from '../../core/play/simulation.ts'
import { formatPlaytest, PLAYTEST_SUFFIX } from '../../core/playtest/playtest.ts'
import { PlaytestRecorder } from '../../core/playtest/recorder.ts'
import { ABOUT, enter, playInto, wandering } from '../../core/playtest/testing/players.ts'
import { checkProject } from '../../main/check/check-project.ts'
import { loadLevel } from '../../main/project/load-level.ts'

const REMARKS = [
  'I have no idea where to go from here.',
  'Lovely view!',
  'I thought that I could climb this, and spent ages trying. Could it look less like a ladder?',
]
const LEGS = 4

/** Writes recordings of simulated players. Each follows some of the level's solution, and is lost from then on. */
export async function writePlaytests(
  level: string,
  folder: string,
  count: number,
  ticks: number,
): Promise<void> {
  const { baked, report } = await checkProject(dirname(level), (await loadLevel(level)).document)
  if (!report.walkthrough) throw new Error(`${level} has no solution.`)
  const game = await createSimulation(baked)
  mkdirSync(folder, { recursive: true })
  for (let number = 1; number <= count; number++) {
    const random = seeded(number)
    const recorder = new PlaytestRecorder()
    game.restart()
    enter(recorder, game)
    const share = ((number * 0.618) % 1) * 0.95
    playInto(
      recorder,
      game,
      inputsOf(cutAt(report.walkthrough, Math.floor(share * lengthOf(report.walkthrough)))),
    )
    for (let leg = 1; leg <= LEGS; leg++) {
      playInto(recorder, game, wandering(game, (leg * ticks) / LEGS - recorder.ticks, number * LEGS + leg))
      if (random() < 0.5) recorder.remark(REMARKS[Math.floor(random(0, REMARKS.length))])
    }
    // One who wins by luck plays again.
    while (recorder.ticks < ticks) {
      game.restart()
      enter(recorder, game)
      playInto(recorder, game, wandering(game, ticks - recorder.ticks, number))
    }
    const playtest = recorder.playtest({ ...ABOUT, id: `player-${number}`, name: baked.logic.name })
    writeFileSync(join(folder, `player-${number}${PLAYTEST_SUFFIX}`), formatPlaytest(playtest))
  }
}
