import type { Finding } from '../../../../core/check/report.ts'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import { diff, type LevelDocument } from '../../../../core/level/patch.ts'
import { WorkerLink } from '../../../player/worker-link.ts'
import { call } from '../../backend/client.ts'
import type { Editor } from '../editor.ts'
import type { RulesApi, RulesRequest } from './rules.worker.ts'
import RulesWorker from './rules.worker.ts?worker'

/** Runs the quick rules in a worker that keeps its own copy of the document, so that an edit costs the page only its patch. */
export class QuickRules {
  readonly #editor: Editor
  #mirror: { worker: WorkerLink<RulesApi>; document: LevelDocument; game: RulesRequest['game'] } | undefined

  constructor(editor: Editor) {
    this.#editor = editor
    editor.whileShown((hidden) => hidden.addEventListener('abort', () => this.#end()))
  }

  /** Ask again only once it has answered. A worker that fails is replaced next time. */
  async run(document: LevelDocument): Promise<Finding[]> {
    const { project, assets, hidden } = this.#editor
    // Taken with the document, since a split mesh and its file change together.
    const states = [...assets.all]
    const files = await call('project.files', { projectId: project.id }).catch(() => undefined)
    hidden.throwIfAborted()
    const game = gameAround(this.#editor)
    const sent = this.#mirror?.game
    const isSent = sent?.file === game?.file && game?.others.every((other, at) => other === sent?.others[at])
    const request: RulesRequest = {
      game: isSent ? undefined : game,
      change: this.#mirror ? { patch: diff(this.#mirror.document, document) } : { document },
      assets: new Map(
        states.flatMap(([source, { info }]): [string, AssetInfo][] => (info ? [[source, info]] : [])),
      ),
      broken: new Set(
        states.filter(([, { error, info }]) => error !== undefined && !info).map(([source]) => source),
      ),
      media: files && new Set([...files.image, ...files.sound]),
    }
    const worker = this.#mirror?.worker ?? new WorkerLink<RulesApi>(new RulesWorker(), 'The quick rules')
    this.#mirror = { worker, document, game }
    try {
      return await worker.ask((answer) => answer(request))
    } catch (error) {
      if (this.#mirror?.worker === worker) this.#end()
      throw error
    }
  }

  #end(): void {
    this.#mirror?.worker.end()
    this.#mirror = undefined
  }
}

function gameAround(editor: Editor): RulesRequest['game'] {
  const { game } = editor
  if (!game) return undefined
  const others = game.listed.map((other) => (other === editor ? undefined : other?.document))
  return { file: game.file, others, place: game.placeOf(editor) }
}
