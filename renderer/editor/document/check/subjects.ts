import type { CheckGameJob } from '../../../../main/jobs/kinds/check-game.ts'
import type { CheckJob } from '../../../../main/jobs/kinds/check.ts'
import { runJob } from '../../backend/client.ts'
import type { Editor } from '../editor.ts'
import { ownDocuments } from '../game/in-game.ts'
import type { OpenGame } from '../game/open-game.ts'
import type { Subject } from './searches.ts'

export function levelSubject(editor: Editor): Subject {
  let diskChanges = 0
  return {
    closed: editor.closed,
    now() {
      const keys = [...editor.assets.all.values()].map(({ info }) => info?.key)
      return { documents: [editor.document], files: [diskChanges, ...keys].join() }
    },
    isDragging: () => editor.state.gestureStart !== undefined,
    follow(changed) {
      followLevel(editor, changed, () => diskChanges++)
      editor.assets.store.subscribe(changed)
    },
    async search({ margin }, options) {
      const input = { projectId: editor.project.id, document: editor.document, margin }
      const { report, extras } = await runJob<CheckJob>('check', input, options)
      return { report, extras: [extras] }
    },
  }
}

/** The back end watches all that the check of a game reads, so it matters not which meshes the page has loaded. */
export function gameSubject(game: OpenGame): Subject {
  let diskChanges = 0
  return {
    closed: game.closed,
    now: () => ({
      game: game.file,
      documents: game.listed.map((editor) => editor?.document),
      files: String(diskChanges),
    }),
    isDragging: () => game.listed.some((editor) => editor?.state.gestureStart),
    follow(changed) {
      game.withEach((editor) => followLevel(editor, changed, () => diskChanges++))
      game.store.subscribe(({ file, editors }, before) => {
        if (file !== before.file || editors !== before.editors) changed()
      })
    },
    async search({ margin }, options) {
      const input = { gameId: game.project.id, game: game.file, documents: ownDocuments(game), margin }
      const { report, extras, levelExtras } = await runJob<CheckGameJob>('check-game', input, options)
      // A check that was ended at a limit has only empty ones.
      return { report, extras: levelExtras ?? input.documents.map(() => extras) }
    },
  }
}

function followLevel(editor: Editor, changed: () => void, onDiskChange: () => void): void {
  editor.subscribe(({ document, gestureStart }, before) => {
    if (document !== before.document || gestureStart !== before.gestureStart) changed()
  })
  editor.onDiskChange('files-changed', () => {
    onDiskChange()
    changed()
  })
}
