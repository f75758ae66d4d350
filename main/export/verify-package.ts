import { failsLevel, type Verdict } from '../../core/check/report.ts'
import { findDamage, tryWalkthrough, type Problem } from '../../core/package/verify.ts'
import type { Outcome } from '../../core/play/replay.ts'
import { playsTheSame } from '../../core/play/version.ts'
import { checkGameOnThreads } from '../check/check-game.ts'
import { checkOnThreads } from '../check/check-project.ts'
import type { ExportWatcher } from './run-export.ts'
import { openPackage } from './open-package.ts'

/** What `foothold verify --json` prints. */
export interface Verification {
  ok: boolean
  problems: Problem[]
  /** The manifest's or, if it was checked afresh, that check's. */
  verdict: Verdict
  validated: boolean
  /** Of the walkthrough, if one was replayed. */
  outcome: Outcome | null
  /** The package is from another version of the simulation, so it was checked afresh. */
  rechecked: boolean
}

/** Throws an InputError for what is not a package at all. */
export async function verifyPackage(file: string, { onProgress }: ExportWatcher = {}): Promise<Verification> {
  onProgress?.({ stage: 'Testing the files' })
  const { archive } = await openPackage(file)
  const { verdict, validated, simulation, accepted } = archive.manifest
  const conclude = (found: Pick<Verification, 'problems'> & Partial<Verification>): Verification => ({
    ok: found.problems.length === 0,
    verdict,
    validated,
    outcome: null,
    rechecked: false,
    ...found,
  })
  const damage = await findDamage(archive)
  if (damage.length > 0) return conclude({ problems: damage })

  const baked = await archive.readAllBaked()
  if (baked.every(({ logic }) => playsTheSame(simulation, logic))) {
    onProgress?.({ stage: 'Replaying the walkthrough' })
    return conclude(await tryWalkthrough(archive, baked, await archive.readWalkthrough()))
  }

  // The old inputs prove nothing on a changed walker, whether or not they still win.
  const levels = archive.levels.map(({ path }, at) => ({
    path,
    baked: baked[at],
    accepted: accepted.filter(({ level }) => level === path),
  }))
  const { report } = await (archive.manifest.levels
    ? checkGameOnThreads(levels, { onProgress })
    : checkOnThreads(baked[0], { accepted, onProgress }))
  const { outcome, problems } = await tryWalkthrough(archive, baked, report.walkthrough ?? undefined)
  const faults = report.findings
    .filter((finding) => failsLevel(finding) || finding.kind === 'undecided')
    .map(({ kind, level, message }): Problem => ({
      kind: 'check',
      message: `${kind}${level ? ` in ${level}` : ''}: ${message}`,
    }))
  return conclude({
    ok: report.verdict === 'pass' && problems.length === 0,
    problems: [...faults, ...problems],
    verdict: report.verdict,
    validated: validated && report.verdict === 'pass',
    outcome,
    rechecked: true,
  })
}
