import { expose } from 'comlink'
import type { Finding } from '../../../../core/check/report.ts'
import { brokenExits } from '../../../../core/check/rules/broken-exits.ts'
import { runRules } from '../../../../core/check/rules/run-rules.ts'
import { soundsPlayedBy } from '../../../../core/check/rules/script-sounds.ts'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import { exitsOf } from '../../../../core/level/game/exits.ts'
import { documentsInGame } from '../../../../core/level/game/in-game.ts'
import type { GameFile } from '../../../../core/level/game/schema.ts'
import { applyPatch, type LevelDocument, type Patch } from '../../../../core/level/patch.ts'
import { isFileReference, referencesIn } from '../../../../core/level/references.ts'

export interface RulesRequest {
  /** The whole document the first time, and after that what has changed in it. */
  change: { document: LevelDocument } | { patch: Patch }
  /** The game that it is at this place in, and its other levels. It is sent only when it has changed. */
  game?: { file: GameFile; others: (LevelDocument | undefined)[]; place: number }
  assets: Map<string, AssetInfo>
  /** Meshes that could not be imported. */
  broken: Set<string>
  /** The project's images and sounds, if they could be listed. */
  media: Set<string> | undefined
}

let document: LevelDocument
let game: RulesRequest['game']

function answer({ change, assets, broken, media, ...request }: RulesRequest): Finding[] {
  game = request.game ?? game
  document = 'document' in change ? change.document : applyPatch(document, change.patch)
  const files = referencesIn(document.level).filter(isFileReference)
  const absent = files.filter(({ kind, target }) => {
    if (kind === 'mesh') return broken.has(target)
    return kind === 'script' ? !Object.hasOwn(document.scripts, target) : media?.has(target) === false
  })
  const missing = new Set(absent.map(({ target }) => target))
  for (const { path } of soundsPlayedBy(document.scripts)) if (media?.has(path) === false) missing.add(path)
  if (!game || game.place < 0) return runRules(document, { missing, assets })
  const documents = documentsInGame(game.file, game.others.with(game.place, document))
  const facts = { missing, assets, game: documents.filter((each) => each !== undefined) }
  const level = game.file.levels[game.place]
  const exits = exitsOf(
    game.file,
    documents.map((each) => each?.level),
  )
  const own = documents[game.place] ?? document
  const findings = [...runRules(own, facts), ...brokenExits(exits, game.place, own.level)]
  return findings.map((finding) => ({ ...finding, level }))
}

export type RulesApi = typeof answer
expose(answer)
