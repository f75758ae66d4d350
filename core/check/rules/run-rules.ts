import type { LevelDocument } from '../../level/patch.ts'
import { markAccepted } from '../accept.ts'
import { NO_SPAWN } from '../findings/spawn.ts'
import { worstFirst, type Finding, type FindingKind } from '../report.ts'
import { brokenReferences } from './broken-references.ts'
import { changedParts } from './changed-parts.ts'
import { doubtfulClues } from './doubtful-clues.ts'
import { doubtfulScale } from './doubtful-scale.ts'
import { duplicates } from './duplicates.ts'
import { idleRecipes } from './idle-recipes.ts'
import { idleWires } from './idle-wires.ts'
import { missingClips } from './missing-clips.ts'
import { missingFiles } from './missing-files.ts'
import { missingShapes } from './missing-shapes.ts'
import { missingTextures } from './missing-textures.ts'
import { scriptSounds } from './script-sounds.ts'
import type { Facts, Rule } from './rule.ts'
import { spawns } from './spawns.ts'
import { tooSteep } from './too-steep.ts'
import { ungivenItems } from './ungiven-items.ts'
import { unknownFields } from './unknown-fields.ts'

export type { Facts }

/** Each with the kind that it reports. */
const RULES: [Rule, FindingKind][] = [
  [missingFiles, 'missing-file'],
  [scriptSounds, 'missing-file'],
  [spawns, 'extra-spawn'],
  [brokenReferences, 'broken-reference'],
  [ungivenItems, 'broken-reference'],
  [idleRecipes, 'broken-reference'],
  [missingClips, 'broken-reference'],
  [doubtfulClues, 'doubtful-clue'],
  [unknownFields, 'unknown-field'],
  [missingShapes, 'missing-shape'],
  [changedParts, 'changed-parts'],
  [doubtfulScale, 'doubtful-scale'],
  [tooSteep, 'too-steep'],
  [idleWires, 'idle-wire'],
  [duplicates, 'duplicate'],
  [missingTextures, 'missing-texture'],
]

/** Of one rule, not counting those that are accepted. More appear as these are dealt with. */
const MOST_ROWS = 20

/** The checks that need no search, and are quick enough for every edit. */
export function runRules(document: LevelDocument, facts: Facts): Finding[] {
  const most = MOST_ROWS + (document.level.accepted?.length ?? 0)
  const findings: Finding[] = []
  for (const [rule] of RULES) {
    const end = findings.length + most
    for (const finding of rule(document, facts)) if (findings.push(finding) === end) break
  }
  return worstFirst(markAccepted(document.level, findings))
}

/** Whether a finding in a report is one that `runRules` gives. */
export function isRuleFinding({ kind, message, fixes }: Finding): boolean {
  if (fixes.some(({ type }) => type === 'remove-solution')) return false
  return message === NO_SPAWN || RULES.some(([, reported]) => reported === kind)
}
