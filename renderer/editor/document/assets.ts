import type { AssetInfo } from '../../../core/level/asset.ts'
import { messageOf } from '../../../core/level/input-error.ts'
import { importOptionsOf } from '../../../core/level/schema/level.ts'
import type { Progress } from '../../../main/jobs/job.ts'
import { createStore } from '../../ui/store.ts'
import { fetchAssetInfo } from '../backend/assets.ts'
import type { Editor } from './editor.ts'

/** A source file of the open project. While it reloads, or if that fails, `info` stays as it last was. */
export interface AssetState {
  info?: AssetInfo
  loading?: Progress & { cancel: () => void }
  error?: string
}

interface Reading {
  options: string
  abort: AbortController
  result: Promise<AssetInfo | undefined>
}

/** The meshes of a level's project, by path. One appears here once something has asked for it. */
export class Assets {
  readonly store = createStore<{ assets: ReadonlyMap<string, AssetState> }>({ assets: new Map() })
  readonly #readings = new Map<string, Reading>()
  readonly #editor: Editor

  constructor(editor: Editor) {
    this.#editor = editor
    editor.subscribe(({ document: { level } }, before) => {
      if (level.assets === before.document.level.assets) return
      for (const [source, { options }] of [...this.#readings]) {
        if (options !== JSON.stringify(importOptionsOf(level, source))) void this.reload(source)
      }
    })
    editor.onClose(() => this.#readings.forEach(({ abort }) => abort.abort()))
  }

  get all(): ReadonlyMap<string, AssetState> {
    return this.store.getState().assets
  }

  /** Imports a source with the level's options for it, once. Gives undefined if it is missing or broken. */
  info(source: string): Promise<AssetInfo | undefined> {
    return this.#readings.get(source)?.result ?? this.reload(source)
  }

  /** Reads again those of these files that are in use. */
  filesChanged(paths: string[]): void {
    for (const path of paths) if (this.#readings.has(path)) void this.reload(path)
  }

  /** For a file that has left the project. It is read again only if something asks for it. */
  forget(source: string): void {
    const reading = this.#readings.get(source)
    this.#readings.delete(source)
    reading?.abort.abort()
    this.#editor.notices.withdraw(`asset ${source}`)
    this.store.setState({ assets: new Map([...this.all].filter(([other]) => other !== source)) })
  }

  reload(source: string): Promise<AssetInfo | undefined> {
    const { project, level, notices, closed } = this.#editor
    if (closed.aborted) return Promise.resolve(undefined)
    this.#readings.get(source)?.abort.abort()
    const abort = new AbortController()
    const options = importOptionsOf(level, source)
    const last = this.all.get(source)?.info
    const topic = `asset ${source}`
    const isLatest = (): boolean => this.#readings.get(source)?.abort === abort
    const settle = (state: AssetState): AssetInfo | undefined => {
      if (isLatest()) this.store.setState({ assets: new Map(this.all).set(source, state) })
      return state.info
    }
    function onProgress(progress: Progress): void {
      settle({ info: last, loading: { ...progress, cancel: () => abort.abort() } })
    }

    notices.withdraw(topic)
    const result = fetchAssetInfo(project.id, source, options, { onProgress, signal: abort.signal }).then(
      (info) => settle({ info }),
      (error: unknown) => {
        if (!isLatest()) return this.#readings.get(source)?.result
        if (abort.signal.aborted) return settle({ info: last, error: `${source}: the import was cancelled.` })
        notices.notify(messageOf(error), 'error', { topic })
        return settle({ info: last, error: messageOf(error) })
      },
    )
    this.#readings.set(source, { options: JSON.stringify(options), abort, result })
    onProgress({ stage: `Reading ${source}` })
    return result
  }
}
