import { expose } from 'comlink'
import { checkKey } from '../../../../core/check/check-key.ts'
import type { Finding } from '../../../../core/check/report.ts'
import { runRules } from '../../../../core/check/rules/run-rules.ts'
import { soundsPlayedBy } from '../../../../core/check/rules/script-sounds.ts'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import { applyPatch, type LevelDocument, type Patch } from '../../../../core/level/patch.ts'
import { isFileReference, referencesIn } from '../../../../core/level/references.ts'

export interface RulesRequest {
  /** The whole document the first time, and after that what has changed in it. */
  change: { document: LevelDocument } | { patch: Patch }
  assets: Map<string, AssetInfo>
  /** Meshes that could not be imported. */
  broken: Set<string>
  /** The project's images and sounds, if they could be listed. */
  media: Set<string> | undefined
}

export interface RulesAnswer {
  findings: Finding[]
  /** Changes only when the search could give another result. */
  key: string
}

let document: LevelDocument

function answer({ change, assets, broken, media }: RulesRequest): RulesAnswer {
  document = 'document' in change ? change.document : applyPatch(document, change.patch)
  const files = referencesIn(document.level).filter(isFileReference)
  const absent = files.filter(({ kind, target }) => {
    if (kind === 'mesh') return broken.has(target)
    // The search tells of a missing solution.
    if (kind === 'replay') return false
    return kind === 'script' ? !Object.hasOwn(document.scripts, target) : media?.has(target) === false
  })
  const missing = new Set(absent.map(({ target }) => target))
  for (const { path } of soundsPlayedBy(document.scripts)) if (media?.has(path) === false) missing.add(path)
  const meshes = new Set(
    files.filter(({ kind, path }) => kind === 'mesh' && path[0] === 'objects').map(({ target }) => target),
  )
  return {
    findings: runRules(document, { missing, assets }),
    key: [checkKey(document), ...[...meshes].map((source) => assets.get(source)?.key)].join(),
  }
}

export type RulesApi = typeof answer
expose(answer)
