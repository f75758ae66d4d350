import type { Command } from 'commander'
import { rethrowFor } from '../../../core/level/overflow.ts'
import type { Outcome } from '../../../core/play/replay.ts'
import { job } from '../../jobs/kinds/replay.ts'
import { readWithin } from '../../project/project-files.ts'
import { printJson, printLines, printWarnings, showPoint, withJobRunner, withProgress } from '../terminal.ts'

const TOLD: Record<Outcome, string> = {
  won: 'the player reached a goal',
  fell: 'the player fell out of the world',
  stuck: 'the player got stuck',
  ended: 'the inputs ran out',
}

export function register(program: Command): void {
  program
    .command('replay')
    .description("run a finding's replay or a walkthrough, saved as a file")
    .argument('<level>', 'a level file, or a game file')
    .argument('<replay>')
    .option('--json', 'print { outcome, tick, position }, and in a game also the level')
    .action(async (levelFile: string, replayFile: string, { json }: { json?: boolean }) => {
      const { MAX_REPLAY_BYTES, parseReplay } = await import('../../../core/play/parse-replay.ts')
      const replay = parseReplay(await readWithin(replayFile, MAX_REPLAY_BYTES), replayFile)
      const { outcome, tick, position, level, outdated, errors } = await withJobRunner((runner) =>
        withProgress({ json }, (onProgress) => runner.run(job, { file: levelFile, replay }, { onProgress })),
      ).catch(rethrowFor(levelFile))
      if (outdated)
        printWarnings([
          'This replay was made on another version of the simulation, and may have gone otherwise there.',
        ])
      printWarnings(
        errors.map(({ file, line, message }) => [file, line, ` ${message}`].filter(Boolean).join(':').trim()),
      )
      if (json) printJson({ outcome, tick, position, level })
      else
        printLines(
          `${outcome}: ${TOLD[outcome]} at ${showPoint(position)}${level ? ` in ${level}` : ''}, on tick ${tick}.`,
        )
    })
}
