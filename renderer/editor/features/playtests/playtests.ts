import type { Triple } from '../../../../core/geometry/vec3.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import { PLAYTESTS_FOLDER } from '../../../../core/playtest/playtest.ts'
import type { PlaytestsJob } from '../../../../main/jobs/kinds/playtests.ts'
import type { Refusal } from '../../../../main/project/playtest-files.ts'
import { call, runJob, type Progress } from '../../backend/client.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'

export const showTrails = defineSetting('view.playtestTrails', true)
export const showHeat = defineSetting('view.playtestHeat', true)
export const showMarks = defineSetting('view.playtestMarks', true)

/** The project's playtests, as they bear on one level. */
export interface Loaded {
  players: PlayerSummary[]
  /** Of the heat and the players' lines. */
  origin: Triple
  heat: Float32Array
  /** How many never came to this level. */
  elsewhere: number
  /** Files in the project that cannot be read. */
  refused: Refusal[]
}

/** Work on the playtests, which can be stopped. */
export interface Work extends Progress {
  abort: AbortController
}

interface PlaytestsState {
  loaded: Loaded
  loading?: Work
  adding?: Work
  /** Why `loaded` may be behind the files. */
  fault?: string
  /** Of the files that were last offered. */
  turnedAway: Refusal[]
  /** The file of the one player who is shown. */
  chosen?: string
}

const NONE: Loaded = { players: [], origin: [0, 0, 0], heat: new Float32Array(), elsewhere: 0, refused: [] }

export const playtests = levelStore<PlaytestsState>({ loaded: NONE, turnedAway: [] })

/** Keeps the playtests loaded while the level has the window, whoever changes their folder. */
export function followPlaytests(editor: Editor): void {
  const store = playtests.of(editor)
  let isBehind = true
  function catchUp(): void {
    if (!isBehind || !editor.state.isShown || store.getState().adding) return
    isBehind = false
    void loadPlaytests(editor)
  }
  function changed(): void {
    isBehind = true
    catchUp()
  }
  editor.whileShown(catchUp)
  editor.onDiskChange('files-changed', (paths) => paths.includes(PLAYTESTS_FOLDER) && changed())
  editor.subscribe(({ project }, before) => project.path !== before.project.path && changed())
  store.subscribe(({ adding }, before) => !adding && before.adding && changed())
}

export async function loadPlaytests(editor: Editor): Promise<void> {
  const store = playtests.of(editor)
  const abort = new AbortController()
  const signal = AbortSignal.any([abort.signal, editor.closed])
  const isMine = (): boolean => store.getState().loading?.abort === abort
  store.getState().loading?.abort.abort()
  store.setState({ loading: { stage: 'Looking for playtests', abort }, fault: undefined })
  try {
    const players: PlayerSummary[] = []
    // Most levels have none, and need no process to be started.
    const files = await call('playtests.list', { projectId: editor.project.id })
    const rest =
      files.length > 0 &&
      (await runJob<PlaytestsJob>('playtests', levelToKnow(editor), {
        signal,
        onProgress: (progress) => isMine() && store.setState({ loading: { ...progress, abort } }),
        onPartial: (player) => players.push(player),
      }))
    if (!isMine()) return
    const chosen = players.find(({ file }) => file === store.getState().chosen)?.file
    store.setState({ loaded: rest ? { ...rest, players } : NONE, chosen, loading: undefined })
  } catch (error) {
    const fault = signal.aborted ? 'Reading the playtests was stopped.' : messageOf(error)
    if (isMine()) store.setState({ fault, loading: undefined })
  }
}

export function levelToKnow({ project, level }: Editor): {
  projectId: string
  name?: string
  objects: { id: string }[]
} {
  return { projectId: project.id, name: level.name, objects: level.objects.map(({ id }) => ({ id })) }
}
