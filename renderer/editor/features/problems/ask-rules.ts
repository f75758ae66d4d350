import type { AssetInfo } from '../../../../core/level/asset.ts'
import { diff, type LevelDocument } from '../../../../core/level/patch.ts'
import { call } from '../../backend/client.ts'
import { useAssets } from '../../document/assets.ts'
import type { RulesAnswer, RulesRequest } from './rules.worker.ts'
import RulesWorker from './rules.worker.ts?worker'

let mirror: { worker: Worker; document: LevelDocument } | undefined

/**
 * Runs the quick rules in a worker that keeps its own copy of the document, so that an edit costs the
 * page only its patch. Ask again only once it has answered. A worker that fails is replaced next time.
 */
export async function askRules(projectId: string, document: LevelDocument): Promise<RulesAnswer> {
  const files = await call('project.files', { projectId }).catch(() => undefined)
  const states = [...useAssets.getState().assets]
  const request: RulesRequest = {
    change: mirror ? { patch: diff(mirror.document, document) } : { document },
    assets: new Map(
      states.flatMap(([source, { info }]): [string, AssetInfo][] => (info ? [[source, info]] : [])),
    ),
    broken: new Set(
      states.filter(([, { error, info }]) => error !== undefined && !info).map(([source]) => source),
    ),
    media: files && new Set([...files.image, ...files.sound]),
  }
  const { worker } = (mirror = { worker: mirror?.worker ?? new RulesWorker(), document })
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<RulesAnswer>) => resolve(data)
    worker.onerror = (event) => {
      event.preventDefault()
      worker.terminate()
      mirror = undefined
      reject(new Error(`The quick rules failed: ${event.message || 'their worker did not start'}.`))
    }
    worker.postMessage(request)
  })
}
