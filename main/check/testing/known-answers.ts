import { existsSync, readFileSync } from 'node:fs'
import { displaced, gapAcross } from '../../../core/check/testing/sites.ts'
import { seeded } from '../../../core/collision/testing/wander.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import { runReplay } from '../../../core/play/replay.ts'
import { hasShared, sharedPath } from '../../files/testing/folders.ts'
import { loadLevel } from '../../project/load-level.ts'
import { checkProject, type ProjectOptions } from '../check-project.ts'

/** A level beside the checkout whose answer is known by construction. */
export interface Known {
  name: string
  file: string
  verdict: string | string[]
  kinds?: string[]
  near?: Triple
  uses?: string[]
  wins?: boolean
  big?: boolean
  /** A script of its names coordinates, so it cannot be turned or shifted. */
  isFixed: boolean
}

export function knownLevels(folder: 'cases' | 'verdicts' | 'verbs'): Known[] {
  if (!hasShared) return []
  const answers = JSON.parse(readFileSync(sharedPath(folder, 'expected.json'), 'utf8'))
  return Object.entries<Known>(answers).map(([key, answer]) => {
    const name = key.replace('.level.json', '')
    const script = sharedPath(folder, `${name}.ts`)
    const isFixed = existsSync(script) && /\bplayer\b/.test(readFileSync(script, 'utf8'))
    return { ...answer, name, file: sharedPath(folder, `${name}.level.json`), isFixed }
  })
}

/** Checks it as it stands or, with a seed, turned and shifted as a whole. */
export async function checkKnown(known: Known, seed?: number, options: ProjectOptions = {}) {
  const { folder, document } = await loadLevel(known.file)
  const { level, move } =
    seed === undefined
      ? { level: document.level, move: (point: Triple) => point }
      : displaced(document.level, seeded(seed))
  const accepted = level.accepted?.map((entry) => ({ ...entry, position: move(entry.position) }))
  const edited = { ...document, level: { ...level, accepted } }
  return { ...(await checkProject(folder, edited, { threads: 1, ...options })), move, document: edited }
}

/** How the check of it differs from its answer. */
export async function mistakesOn(known: Known, seed?: number, options?: ProjectOptions): Promise<string[]> {
  const { report, baked, move } = await checkKnown(known, seed, options)
  const { verdict, findings, walkthrough } = report
  const { kinds, near, uses, wins } = known
  const wanted = findings.filter(({ kind }) => kinds?.includes(kind))
  const mistakes: string[] = []
  const told = findings.map(({ kind, message }) => `${kind}: ${message}`).join(' ')
  if (![known.verdict].flat().includes(verdict))
    mistakes.push(`It is ${verdict}, not ${String(known.verdict)}. ${told}`)
  if (kinds && wanted.length === 0 && verdict !== 'undecided')
    mistakes.push(`It has no ${kinds.join(' or ')}. ${told}`)
  for (const { kind, severity, accepted, message } of findings)
    if (
      severity === 'error' &&
      accepted === undefined &&
      !kinds?.includes(kind) &&
      (near || kind === 'unwinnable' || kind === 'leak')
    )
      mistakes.push(`It has a false ${kind}: ${message}`)
  if (near && !wanted.some(({ position }) => gapAcross(position, move(near)) < 2.5))
    mistakes.push('No finding is in the right place.')
  const used = wanted.map(
    ({ replay }) => replay?.inputs.map((run) => run[6] && 'object' in run[6] && run[6].object) ?? [],
  )
  if (uses && !used.some((objects) => uses.every((object) => objects.includes(object))))
    mistakes.push(`No replay uses ${uses.join(' and ')}.`)
  const needsWin = wins || (verdict === 'pass' && !findings.some(({ kind }) => kind === 'no-goal'))
  if (needsWin && (!walkthrough || (await runReplay(baked, walkthrough)).outcome !== 'won'))
    mistakes.push('It has no walkthrough that wins.')
  for (const { kind, replay } of findings) {
    if (!['leak', 'softlock', 'trap'].includes(kind)) continue
    const outcome = replay && (await runReplay(baked, replay)).outcome
    if (!outcome || outcome === 'won' || (kind === 'leak' && outcome !== 'fell'))
      mistakes.push(`The replay of its ${kind} is ${outcome}.`)
  }
  return mistakes
}
