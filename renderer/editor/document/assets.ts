import type { AssetInfo } from '../../../core/level/asset.ts'
import { messageOf } from '../../../core/level/input-error.ts'
import { importOptionsOf } from '../../../core/level/schema/level.ts'
import type { Progress } from '../../../main/jobs/job.ts'
import { fetchAssetInfo } from '../backend/assets.ts'
import { onBackendEvent } from '../backend/client.ts'
import { notify } from '../../ui/notices.ts'
import { currentLevel, useEditor } from './editor.ts'
import { createStore } from '../../ui/store.ts'

/** A source file of the open project. While it reloads, or if that fails, `info` stays as it last was. */
export interface AssetState {
  info?: AssetInfo
  loading?: Progress & { cancel: () => void }
  error?: string
}

/** By project path. An asset appears here once something has asked for it. */
export const useAssets = createStore<{ assets: ReadonlyMap<string, AssetState> }>({ assets: new Map() })

interface Reading {
  options: string
  abort: AbortController
  result: Promise<AssetInfo | undefined>
}

const readings = new Map<string, Reading>()

/** Imports a source with the level's options for it, once. Gives undefined if it is missing or broken. */
export function assetInfo(source: string): Promise<AssetInfo | undefined> {
  return readings.get(source)?.result ?? reloadAsset(source)
}

export function reloadAsset(source: string): Promise<AssetInfo | undefined> {
  const { project } = useEditor.getState()
  if (!project) return Promise.resolve(undefined)
  readings.get(source)?.abort.abort()
  const abort = new AbortController()
  const options = importOptionsOf(currentLevel(), source)
  const last = useAssets.getState().assets.get(source)?.info
  const isLatest = (): boolean => readings.get(source)?.abort === abort

  function settle(state: AssetState): AssetInfo | undefined {
    if (isLatest()) useAssets.setState(({ assets }) => ({ assets: new Map(assets).set(source, state) }))
    return state.info
  }
  function onProgress(progress: Progress): void {
    settle({ info: last, loading: { ...progress, cancel: () => abort.abort() } })
  }

  const result = fetchAssetInfo(project.id, source, options, { onProgress, signal: abort.signal }).then(
    (info) => settle({ info }),
    (error: unknown) => {
      if (!isLatest()) return readings.get(source)?.result
      if (abort.signal.aborted) return settle({ info: last, error: `${source}: the import was cancelled.` })
      notify(messageOf(error), 'error')
      return settle({ info: last, error: messageOf(error) })
    },
  )
  readings.set(source, { options: JSON.stringify(options), abort, result })
  onProgress({ stage: `Reading ${source}` })
  return result
}

/** Keeps assets in step with the files on disk and with the level's import options. */
export function followAssets(): void {
  onBackendEvent('files-changed', ({ projectId, paths }) => {
    if (projectId !== useEditor.getState().project?.id) return
    for (const path of paths) if (readings.has(path)) void reloadAsset(path)
  })
  useEditor.subscribe(({ opened, document: { level } }, before) => {
    if (opened !== before.opened) {
      const abandoned = [...readings.values()]
      readings.clear()
      for (const { abort } of abandoned) abort.abort()
      useAssets.setState({ assets: new Map() })
    } else if (level.assets !== before.document.level.assets) {
      for (const [source, { options }] of [...readings]) {
        if (options !== JSON.stringify(importOptionsOf(level, source))) void reloadAsset(source)
      }
    }
  })
}
