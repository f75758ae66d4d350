import type { LevelDocument } from '../../../../core/level/patch.ts'
import { bakeLevel } from '../../../../core/play/bake.ts'
import type { Game } from '../../../player/game.ts'
import { useAssets } from '../../document/assets.ts'
import { isDirty, useEditor } from '../../document/editor.ts'
import { loadCollider } from '../../document/solids.ts'
import { notify, reportError } from '../../../ui/notices.ts'

/** Milliseconds of quiet before a change is taken up, so that a drag is baked once. */
const SETTLE = 150

function assetVersions(): Map<string, string | undefined> {
  return new Map([...useAssets.getState().assets].map(([source, { info }]) => [source, info?.key]))
}

/**
 * Keeps a walk in step with the level and its meshes as they change, and with its scripts as they
 * are saved: half-typed code is no use to anyone.
 */
export function followChanges(game: Game, walked: LevelDocument, signal: AbortSignal): void {
  let playing = { document: walked, assets: assetVersions() }
  let savedScripts = walked.scripts
  let timer: number | undefined
  let busy = Promise.resolve()

  async function reload(): Promise<void> {
    const { level, scripts: typed } = useEditor.getState().document
    const before = playing.document
    const saved = { ...typed, ...savedScripts }
    const edited = Object.keys({ ...saved, ...before.scripts }).filter(
      (path) => saved[path] !== before.scripts[path],
    )
    const reshaped = [...assetVersions()]
      .filter(([source, key]) => playing.assets.has(source) && playing.assets.get(source) !== key)
      .map(([source]) => source)
    if (signal.aborted || (level === before.level && edited.length + reshaped.length === 0)) return

    const document = { level, scripts: saved }
    playing = { document, assets: assetVersions() }
    if (level === before.level && reshaped.length === 0) {
      game.swapScripts((await import('../../../../core/play/scripts/compile.ts')).compileScripts(document))
    } else {
      game.swapLevel(await bakeLevel(document, loadCollider))
      playing.assets = new Map([...assetVersions(), ...playing.assets])
    }
    if (edited.length + reshaped.length > 0) notify(`Reloaded ${[...edited, ...reshaped].join(', ')}`)
  }

  function changed(): void {
    const state = useEditor.getState()
    if (!isDirty(state)) savedScripts = state.document.scripts
    window.clearTimeout(timer)
    timer = window.setTimeout(() => void (busy = busy.then(reload).catch(reportError)), SETTLE)
  }
  const stops = [useEditor.subscribe(changed), useAssets.subscribe(changed), () => window.clearTimeout(timer)]
  signal.addEventListener('abort', () => stops.forEach((stop) => stop()))
  // The level may have been edited while it was being baked.
  changed()
}
