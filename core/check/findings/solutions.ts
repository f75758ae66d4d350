import { isOverride } from '../../play/input.ts'
import type { Simulation } from '../../play/simulation.ts'
import { TICK } from '../../play/ticks.ts'
import type { RecordedSolution } from '../options.ts'
import { warning, type Finding } from '../report.ts'
import { playThrough, type Rest } from '../roaming/recordings.ts'

/** Plays each, and gives what it passes through for the search to go on from. One that no longer wins is a warning. */
export function playSolutions(
  game: Simulation,
  solutions: RecordedSolution[],
): { rests: Rest[]; findings: Finding[] } {
  const rests: Rest[] = []
  const findings: Finding[] = []
  for (const { path, replay } of solutions) {
    const fixes: Finding['fixes'] = [{ type: 'remove-solution', label: 'Remove from the level', path }]
    if (replay.start || replay.player || replay.inputs.some((run) => isOverride(run[6]))) {
      const message = `The solution "${path}" does not start at the spawn with the level's own player, or was given items or values, so it shows nothing. Record it again.`
      findings.push(warning({ kind: 'stale-solution', message, position: game.logic.spawn?.position, fixes }))
      continue
    }
    const { wins, rests: passed, astray } = playThrough(game, replay)
    rests.push(...passed)
    const message = `The solution "${path}" no longer wins: ${astray.how} here, after ${(astray.tick * TICK).toFixed(1)} s. Mend the level, or record it again.`
    if (!wins)
      findings.push(warning({ kind: 'stale-solution', message, position: astray.position, replay, fixes }))
  }
  return { rests, findings }
}
