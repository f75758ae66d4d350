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
  #mirror: { worker: WorkerLink<RulesApi>; document: LevelDocument } | undefined

  constructor(editor: Editor) {
    this.#editor = editor
    editor.onClose(() => this.#mirror?.worker.end())
  }

  /** Ask again only once it has answered. A worker that fails is replaced next time. */
  async run(document: LevelDocument): Promise<Finding[]> {
    const { project, assets, closed } = this.#editor
    // Taken with the document, since a split mesh and its file change together.
    const states = [...assets.all]
    const files = await call('project.files', { projectId: project.id }).catch(() => undefined)
    closed.throwIfAborted()
    const request: RulesRequest = {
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
    this.#mirror = { worker, document }
    try {
      return await worker.ask((answer) => answer(request))
    } catch (error) {
      worker.end()
      this.#mirror = undefined
      throw error
    }
  }
}
