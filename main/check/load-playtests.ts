import type { RecordedVisit } from '../../core/check/options.ts'
import { warning, type Finding } from '../../core/check/report.ts'
import type { Level } from '../../core/level/schema/level.ts'
import type { FoundVisit } from '../../core/playtest/overview.ts'
import { inputsOfVisit, PLAYTESTS_FOLDER } from '../../core/playtest/playtest.ts'
import { knownLevel, loadOutlines, playtestPath, readPlaytest, visitsTo } from '../project/playtest-files.ts'

/** A warm check is skipped only if it is given the very same. */
const made = new WeakMap<FoundVisit, RecordedVisit>()

/** The visits to a level in the project's playtests, the newest first, and a warning for each file that cannot be read. */
export async function loadPlaytests(
  folder: string,
  level: Level,
  {
    file,
    onProgress,
  }: { file?: string; onProgress?: (progress: { stage: string; fraction: number }) => void } = {},
): Promise<{ playtests: RecordedVisit[]; findings: Finding[] }> {
  const { outlines, refused } = await loadOutlines(folder, onProgress)
  const known = await knownLevel(folder, level, file)
  const playtests = outlines
    .toSorted((a, b) => Date.parse(b.date) - Date.parse(a.date))
    .flatMap((outline) =>
      visitsTo(known, outline)
        .filter(({ hasInputs }) => hasInputs)
        .map((found, _, all) => recordedVisit(playtestPath(folder, outline.file), found, all)),
    )
  const findings = refused.map((one) =>
    warning({ kind: 'unreadable-file', message: `${PLAYTESTS_FOLDER}/${one.file}: ${one.reason}` }),
  )
  return { playtests, findings }
}

function recordedVisit(path: string, found: FoundVisit, all: FoundVisit[]): RecordedVisit {
  const recorded = made.get(found) ?? {
    visit: found.visit,
    isReturn: all.some(({ attempt, number }) => attempt === found.attempt && number < found.number),
    async loadInputs() {
      // It may have been removed or replaced since it was listed, and then another check follows.
      const attempt = (await readPlaytest(path).catch(() => undefined))?.playtest.attempts.at(found.attempt)
      return attempt?.visits.at(found.number) && inputsOfVisit(attempt, found.number)
    },
  }
  made.set(found, recorded)
  return recorded
}
