import { markAccepted } from '../../../../core/check/accept.ts'
import { isRuleFinding } from '../../../../core/check/rules/run-rules.ts'
import { worstFirst, type Extras, type Finding, type Report } from '../../../../core/check/report.ts'
import { distance, fromTriple } from '../../../../core/geometry/vec3.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import type { CheckJob } from '../../../../main/jobs/kinds/check.ts'
import { onBackendEvent, runJob, type Progress } from '../../backend/client.ts'
import { useAssets } from '../../document/assets.ts'
import { currentLevel, useEditor } from '../../document/editor.ts'
import { defineSetting } from '../../workbench/settings.ts'
import { createStore } from '../../../ui/store.ts'
import { askRules } from './ask-rules.ts'

/** Long enough that a run of nudges or keystrokes starts one check. */
const SETTLE_MS = { rules: 100, search: 500 }
const SAME_PLACE = 2

export const checksByItself = defineSetting('check.automatic', true)

interface CheckState {
  /** Worst first. */
  findings: Finding[]
  /** Those that came of a search of the level as it no longer is. */
  stale: ReadonlySet<Finding>
  /** Of the last search that ended. */
  result?: { report: Report; extras: Extras; key: string }
  /** Whether that search was of the level as it is. */
  current: boolean
  running?: Progress
  fault?: string
}

export const useCheck = createStore<CheckState>({ findings: [], stale: new Set(), current: false })

/** What the rules last looked at, and said. */
let ruled: { document: LevelDocument; key: string; findings: Finding[] } | undefined
/** With what it has confirmed so far. */
let search: { abort: AbortController; early: Finding[] } | undefined
let ruling = Promise.resolve()
const timers: { rules?: number; search?: number } = {}

function publish(): void {
  const { result } = useCheck.getState()
  const current = result !== undefined && result.key === ruled?.key
  const known = (result?.report.findings ?? []).filter((finding) => !isRuleFinding(finding))
  const early = search?.early ?? []
  // An old finding stays in sight until the new search ends, or finds it again.
  const old = current ? [] : known.filter((finding) => !early.some((fresh) => isSame(fresh, finding)))
  const fresh = [...(ruled?.findings ?? []), ...(current ? known : early)]
  const marked = markAccepted(currentLevel(), [...fresh, ...old])
  useCheck.setState({ findings: worstFirst(marked), stale: new Set(marked.slice(fresh.length)), current })
}

function isSame(a: Finding, b: Finding): boolean {
  return a.kind === b.kind && distance(fromTriple(a.position), fromTriple(b.position)) < SAME_PLACE
}

export function stopSearch(): void {
  window.clearTimeout(timers.search)
  search?.abort.abort()
  search = undefined
  useCheck.setState({ running: undefined })
  publish()
}

async function startSearch(): Promise<void> {
  const { project } = useEditor.getState()
  if (!project || !ruled) return
  const { document, key } = ruled
  stopSearch()
  const mine = (search = { abort: new AbortController(), early: [] as Finding[] })
  const tell = (state: Partial<CheckState>): void => void (search === mine && useCheck.setState(state))
  tell({ running: { stage: 'Starting' }, fault: undefined })
  try {
    const { report, extras } = await runJob<CheckJob>(
      'check',
      { projectId: project.id, document },
      {
        signal: mine.abort.signal,
        onProgress: (running) => tell({ running }),
        onPartial(finding) {
          if (!isRuleFinding(finding)) mine.early.push(finding)
          publish()
        },
      },
    )
    tell({ result: { report, extras, key } })
  } catch (error) {
    tell({ fault: messageOf(error) })
  }
  if (search === mine) stopSearch()
}

function searchSoon(): void {
  if (!checksByItself.get() || useCheck.getState().current) return
  useCheck.setState({ running: { stage: 'Starting' } })
  timers.search = window.setTimeout(() => void startSearch(), SETTLE_MS.search)
}

async function runRulesNow(): Promise<void> {
  const { project, document, gestureStart, opened } = useEditor.getState()
  if (!project || gestureStart) return
  const answer = await askRules(project.id, document)
  if (opened !== useEditor.getState().opened) return
  const hasChanged = answer.key !== ruled?.key
  ruled = { ...answer, document }
  if (!hasChanged) return publish()
  stopSearch()
  searchSoon()
}

function reconsider(): Promise<void> {
  return (ruling = ruling.then(runRulesNow).catch((error) => useCheck.setState({ fault: messageOf(error) })))
}

export function checkNow(): Promise<void> {
  return reconsider().then(startSearch)
}

/** Runs the quick rules after each edit, and the search after each edit that could change what it finds. */
export function keepChecking(): void {
  function soon(): void {
    window.clearTimeout(timers.rules)
    timers.rules = window.setTimeout(() => void reconsider(), SETTLE_MS.rules)
  }
  useEditor.subscribe(({ opened, history, gestureStart }, before) => {
    if (opened !== before.opened) {
      ruled = undefined
      useCheck.setState({ result: undefined, fault: undefined })
      stopSearch()
    }
    if (opened !== before.opened || history !== before.history || gestureStart !== before.gestureStart) soon()
  })
  useAssets.subscribe(soon)
  onBackendEvent('files-changed', soon)
  checksByItself.subscribe(searchSoon)
}
