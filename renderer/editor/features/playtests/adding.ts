import pLimit from 'p-limit'
import type { AddPlaytestsJob } from '../../../../main/jobs/kinds/add-playtests.ts'
import { call, runJob } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import { perLevel } from '../../document/per-level.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { showPanel } from '../../workbench/layout.ts'
import { levelToKnow, loadPlaytests, playtests } from './playtests.ts'
import { counted, playerName } from './words.ts'

const PANEL_HEIGHT = 220
const inTurn = perLevel(() => pLimit(1))

export async function pickPlaytests(editor: Editor): Promise<void> {
  const filters = [{ name: 'Playtests', extensions: ['json'] }]
  const paths = await pickFiles({ title: 'Add playtests', filters, multiple: true })
  if (paths.length > 0) await addPlaytests(editor, paths)
}

/** Gives whether they were playtests. */
export async function takeDropped(editor: Editor, dropped: string[]): Promise<boolean> {
  const paths = await call('playtests.find', { paths: dropped })
  if (paths.length > 0) await addPlaytests(editor, paths)
  return paths.length > 0
}

function addPlaytests(editor: Editor, paths: string[]): Promise<void> {
  const store = playtests.of(editor)
  showPanel(editor, 'playtests', PANEL_HEIGHT)
  store.setState({ turnedAway: [] })
  return inTurn(editor)(async () => {
    const abort = new AbortController()
    store.setState({ adding: { stage: 'Starting', abort } })
    try {
      const { added, known, refused } = await runJob<AddPlaytestsJob>(
        'add-playtests',
        { ...levelToKnow(editor), paths },
        {
          signal: AbortSignal.any([abort.signal, editor.closed]),
          onProgress: (progress) => store.setState({ adding: { ...progress, abort } }),
        },
      )
      store.setState(({ turnedAway }) => ({ turnedAway: [...turnedAway, ...refused], chosen: undefined }))
      const were = (count: number): string => `${count} ${count === 1 ? 'was' : 'were'}`
      const said = [
        `Added ${added.length === 0 ? 'no playtests' : counted(added.length, 'playtest')}.`,
        known > 0 && `${were(known)} in the project already.`,
        refused.length > 0 && `${were(refused.length)} refused: the Playtests panel says why.`,
      ]
      editor.notify(said.filter(Boolean).join(' '), refused.length > 0 ? 'warning' : 'info', {
        topic: 'playtests',
      })
    } finally {
      store.setState({ adding: undefined })
    }
  })
}

/** The files are moved aside, not deleted. */
export async function removePlaytests(editor: Editor, files: string[]): Promise<void> {
  async function move(names: string[], to: 'removed' | 'kept'): Promise<string[]> {
    const moved = await call('playtests.move', { projectId: editor.project.id, files: names, to })
    void loadPlaytests(editor)
    return moved
  }
  const moved = await move(files, 'removed')
  const what = files.length === 1 ? playerName(files[0]) : counted(files.length, 'playtest')
  editor.notify(`Moved ${what} to playtests/removed.`, 'info', {
    button: { label: 'Undo', run: () => void move(moved, 'kept').catch(editor.reportError) },
  })
}
