import pLimit from 'p-limit'
import { markAccepted } from '../../../../core/check/accept.ts'
import { worstFirst, type Extras, type Finding, type Report } from '../../../../core/check/report.ts'
import { isRuleFinding } from '../../../../core/check/rules/run-rules.ts'
import { distance, fromTriple } from '../../../../core/geometry/vec3.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import type { CheckJob } from '../../../../main/jobs/kinds/check.ts'
import { debounce } from '../../../ui/debounce.ts'
import { createStore } from '../../../ui/store.ts'
import { runJob, type Progress } from '../../backend/client.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../editor.ts'
import { QuickRules } from './quick-rules.ts'

/** Long enough that a run of nudges or keystrokes starts one check. */
const SETTLE_MS = { rules: 100, search: 500 }
const SAME_PLACE = 2

export const checksByItself = defineSetting('check.automatic', true)

export interface CheckState {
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

/** What the checker says of a level, and the work of finding that out. */
export class Check {
  readonly store = createStore<CheckState>({ findings: [], stale: new Set(), current: false })
  readonly #editor: Editor
  readonly #rules: QuickRules
  readonly #inTurn = pLimit(1)
  /** What the rules last looked at, and said. */
  #ruled: { document: LevelDocument; key: string; findings: Finding[] } | undefined
  /** With what it has confirmed so far. */
  #search: { abort: AbortController; early: Finding[] } | undefined
  #searchTimer: ReturnType<typeof setTimeout> | undefined

  constructor(editor: Editor) {
    this.#editor = editor
    this.#rules = new QuickRules(editor)
    editor.onClose(() => this.stop())
  }

  get state(): CheckState {
    return this.store.getState()
  }

  /** Runs the quick rules after each edit, and the search after each edit that could change what it finds. */
  followEdits(): void {
    const editor = this.#editor
    const soon = debounce(() => void this.#reconsider(), SETTLE_MS.rules, editor.closed)
    editor.subscribe(({ history, gestureStart }, before) => {
      if (history !== before.history || gestureStart !== before.gestureStart) soon()
    })
    editor.assets.store.subscribe(soon)
    editor.onDiskChange('files-changed', soon)
    editor.onClose(checksByItself.subscribe(() => this.#searchSoon()))
    soon()
  }

  async runNow(): Promise<void> {
    await this.#reconsider()
    await this.#startSearch()
  }

  stop(): void {
    clearTimeout(this.#searchTimer)
    this.#search?.abort.abort()
    this.#search = undefined
    this.store.setState({ running: undefined })
    this.#publish()
  }

  #reconsider(): Promise<void> {
    return this.#inTurn(() => this.#runRules()).catch((error) =>
      this.store.setState({ fault: messageOf(error) }),
    )
  }

  async #runRules(): Promise<void> {
    const { document, gestureStart } = this.#editor.state
    if (gestureStart) return
    const answer = await this.#rules.run(document)
    const hasChanged = answer.key !== this.#ruled?.key
    this.#ruled = { ...answer, document }
    if (!hasChanged) return this.#publish()
    this.stop()
    this.#searchSoon()
  }

  #searchSoon(): void {
    if (!checksByItself.get() || this.state.current) return
    this.store.setState({ running: { stage: 'Starting' } })
    this.#searchTimer = setTimeout(() => void this.#startSearch(), SETTLE_MS.search)
  }

  async #startSearch(): Promise<void> {
    const { project, closed } = this.#editor
    if (closed.aborted || !this.#ruled) return
    const { document, key } = this.#ruled
    this.stop()
    const mine = (this.#search = { abort: new AbortController(), early: [] as Finding[] })
    const tell = (state: Partial<CheckState>): void =>
      void (this.#search === mine && this.store.setState(state))
    tell({ running: { stage: 'Starting' }, fault: undefined })
    try {
      const { report, extras } = await runJob<CheckJob>(
        'check',
        { projectId: project.id, document },
        {
          signal: mine.abort.signal,
          onProgress: (running) => tell({ running }),
          onPartial: (news) => {
            if (news.type === 'finding' && !isRuleFinding(news.finding)) mine.early.push(news.finding)
            this.#publish()
          },
        },
      )
      tell({ result: { report, extras, key } })
    } catch (error) {
      tell({ fault: messageOf(error) })
    }
    if (this.#search === mine) this.stop()
  }

  #publish(): void {
    const { result } = this.state
    const current = result !== undefined && result.key === this.#ruled?.key
    const known = (result?.report.findings ?? []).filter((finding) => !isRuleFinding(finding))
    const early = this.#search?.early ?? []
    // An old finding stays in sight until the new search ends, or finds it again.
    const old = current ? [] : known.filter((finding) => !early.some((fresh) => isSame(fresh, finding)))
    const fresh = [...(this.#ruled?.findings ?? []), ...(current ? known : early)]
    const marked = markAccepted(this.#editor.level, [...fresh, ...old])
    this.store.setState({ findings: worstFirst(marked), stale: new Set(marked.slice(fresh.length)), current })
  }
}

function isSame(a: Finding, b: Finding): boolean {
  return a.kind === b.kind && distance(fromTriple(a.position), fromTriple(b.position)) < SAME_PLACE
}
