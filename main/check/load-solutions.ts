import type { RecordedSolution } from '../../core/check/options.ts'
import { warning, type Finding, type Fix } from '../../core/check/report.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { Level } from '../../core/level/schema/level.ts'
import { MAX_REPLAY_BYTES, parseReplay } from '../../core/play/parse-replay.ts'
import { isAssisted } from '../../core/play/replay.ts'
import { isFile, pathBelow, readWithin } from '../project/project-files.ts'

/** The level's `solutions`, and a warning for each that cannot count. */
export async function loadSolutions(
  folder: string,
  level: Level,
): Promise<{ solutions: RecordedSolution[]; findings: Finding[] }> {
  const solutions: RecordedSolution[] = []
  const findings: Finding[] = []
  for (const path of new Set(level.solutions)) {
    const file = pathBelow(folder, path)
    const fixes: Fix[] = [{ type: 'remove-solution', label: 'Remove from the level', path }]
    if (!(await isFile(file))) {
      const message = `The solution "${path}" is missing. Put it back in the level's folder.`
      findings.push(warning({ kind: 'missing-file', message, fixes }))
      continue
    }
    try {
      const replay = parseReplay(await readWithin(file, MAX_REPLAY_BYTES), path)
      const message = `The solution "${path}" proves nothing: it starts away from the spawn, sets items or variables by hand, or is for another player. Record it again from the spawn.`
      if (isAssisted(replay)) findings.push(warning({ kind: 'stale-solution', message, fixes }))
      else solutions.push({ path, replay })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      findings.push(warning({ kind: 'unreadable-file', message: `${path}: ${error.reason}`, fixes }))
    }
  }
  return { solutions, findings }
}
