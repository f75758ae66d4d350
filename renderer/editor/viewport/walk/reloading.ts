import pLimit from 'p-limit'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { bakeLevel } from '../../../../core/play/bake.ts'
import type { Game } from '../../../player/game.ts'
import { debounce } from '../../../ui/debounce.ts'
import { isDirty, type Editor } from '../../document/editor.ts'
import { playableDocument } from '../../document/game/in-game.ts'

/** Milliseconds of quiet before a change is taken up, so that a drag is baked once. */
const SETTLE = 150

function assetVersions(editor: Editor): Map<string, string | undefined> {
  return new Map([...editor.assets.all].map(([source, { info }]) => [source, info?.key]))
}

/**
 * Keeps a walk in step with the level and its meshes as they change, and with its scripts as they
 * are saved: half-typed code is no use to anyone.
 */
export function followChanges(editor: Editor, game: Game, walked: LevelDocument, signal: AbortSignal): void {
  let playing = { document: walked, file: editor.game?.file, assets: assetVersions(editor) }
  let savedScripts = walked.scripts
  const inTurn = pLimit(1)
  const reloadSoon = debounce(() => void inTurn(reload).catch(editor.reportError), SETTLE, signal)

  async function reload(): Promise<void> {
    const { level, scripts: typed } = editor.document
    const before = playing.document
    const saved = { ...typed, ...savedScripts }
    const edited = Object.keys({ ...saved, ...before.scripts }).filter(
      (path) => saved[path] !== before.scripts[path],
    )
    const reshaped = [...assetVersions(editor)]
      .filter(([source, key]) => playing.assets.has(source) && playing.assets.get(source) !== key)
      .map(([source]) => source)
    const file = editor.game?.file
    const isSameLevel = level === before.level && file === playing.file
    if (signal.aborted || (isSameLevel && edited.length + reshaped.length === 0)) return

    const document = { level, scripts: saved }
    playing = { document, file, assets: assetVersions(editor) }
    if (isSameLevel && reshaped.length === 0) {
      game.swapScripts((await import('../../../../core/play/scripts/compile.ts')).compileScripts(document))
    } else {
      game.swapLevel(await bakeLevel(playableDocument(editor, document), editor.solids.loadCollider))
      playing.assets = new Map([...assetVersions(editor), ...playing.assets])
    }
    if (edited.length + reshaped.length > 0) editor.notify(`Reloaded ${[...edited, ...reshaped].join(', ')}`)
  }

  function changed(): void {
    const state = editor.state
    if (!isDirty(state)) savedScripts = state.document.scripts
    reloadSoon()
  }
  const stops = [
    editor.subscribe(changed),
    editor.assets.store.subscribe(changed),
    editor.game?.store.subscribe(changed),
  ]
  signal.addEventListener('abort', () => stops.forEach((stop) => stop?.()))
  // The level may have been edited while it was being baked.
  changed()
}
