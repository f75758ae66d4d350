import pLimit from 'p-limit'
import type { Extras, Finding, Report, Verdict } from '../../../../core/check/report.ts'
import { verdictOf } from '../../../../core/check/verdict.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import type { CheckJob } from '../../../../main/jobs/kinds/check.ts'
import { debounce } from '../../../ui/debounce.ts'
import { createStore } from '../../../ui/store.ts'
import { runJob, type Progress } from '../../backend/client.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../editor.ts'
import { nearEdits } from './near-edits.ts'
import { QuickRules } from './quick-rules.ts'
import { shownFindings, steadied } from './shown-findings.ts'

/** Long enough that a run of nudges or keystrokes starts one check. */
const SETTLE_MS = 120
/** A search that an edit has outdated gets this long to end, since what it learns speeds up the next. */
const GRACE_MS = 3000

export const checksByItself = defineSetting('check.automatic', true)

/** What a search was asked about. */
interface Question {
  document: LevelDocument
  /** Changes with the level's files on disk. */
  files: string
  margin?: number
}

export interface CheckState {
  /** Worst first. */
  findings: Finding[]
  /** Those that an edit since their search may have changed. */
  stale: ReadonlySet<Finding>
  /** Of the last search that ended. */
  result?: { report: Report; extras: Extras; question: Question }
  /** Whether that search was of the level as it is. */
  current: boolean
  /** While this is set, each check also tries players this many percent weaker and stronger. */
  margin?: number
  running?: Progress
  fault?: string
}

/** Accepting a finding changes the verdict before any new search, so it is not read from the report. */
export function verdictIn({ result, current, findings }: CheckState): Verdict | undefined {
  return current && result ? verdictOf({ ...result.report, findings }) : undefined
}

/** What the checker says of a level, and the work of finding that out. The back end keeps it warm between searches. */
export class Check {
  readonly store = createStore<CheckState>({ findings: [], stale: new Set(), current: false })
  /** Whether to search in the middle of a drag too. */
  followsDrags = false
  readonly #editor: Editor
  readonly #rules: QuickRules
  readonly #inTurn = pLimit(1)
  #ruled: Finding[] = []
  /** Of the last search with a margin. They stay in sight until the next ends. */
  #fragile: Finding[] = []
  /** `early` is what it has confirmed so far. */
  #search: { question: Question; abort: AbortController; early: Finding[]; grace?: unknown } | undefined
  /** The last that was stopped or failed, which is not asked again unbidden. */
  #givenUp: Question | undefined
  #diskChanges = 0

  constructor(editor: Editor) {
    this.#editor = editor
    this.#rules = new QuickRules(editor)
    editor.onClose(() => this.stop())
  }

  get state(): CheckState {
    return this.store.getState()
  }

  /** Runs the quick rules and the search after each edit. The back end knows which edits cannot matter. */
  followEdits(): void {
    const editor = this.#editor
    const settle = debounce(() => this.#catchUp(), SETTLE_MS, editor.closed)
    const changed = (): void => {
      const isDragging = editor.state.gestureStart !== undefined
      if (isDragging && this.followsDrags) this.#searchIfDue()
      // A step of a drag must cost next to nothing.
      if (!isDragging || this.state.current) this.#publish()
      if (!isDragging) settle()
    }
    editor.subscribe(({ document, gestureStart }, before) => {
      if (document !== before.document || gestureStart !== before.gestureStart) changed()
    })
    editor.assets.store.subscribe(changed)
    editor.onDiskChange('files-changed', () => {
      this.#diskChanges++
      changed()
    })
    editor.onClose(checksByItself.subscribe(changed))
    changed()
  }

  async runNow(): Promise<void> {
    this.#search?.abort.abort()
    await Promise.all([this.#runRules(), this.#ask({ ...this.#now(), margin: this.state.margin })])
  }

  /** `undefined` goes back to the level's own player alone. */
  setMargin(margin: number | undefined): Promise<void> {
    this.#fragile = []
    this.store.setState({ margin })
    return this.runNow()
  }

  stop(): void {
    this.#search?.abort.abort()
    this.#search = undefined
    this.#givenUp = this.#now()
    this.#publish()
  }

  #now(): Question {
    const { document, assets } = this.#editor
    const keys = [...assets.all.values()].map(({ info }) => info?.key)
    return { document, files: [this.#diskChanges, ...keys].join() }
  }

  /** The plain check comes first, so that a margin does not hold up the verdict. */
  #due(): Question | undefined {
    const { result, margin } = this.state
    const [now, { closed, state }] = [this.#now(), this.#editor]
    if (closed.aborted || !checksByItself.get() || isSameLevel(this.#givenUp, now)) return undefined
    if (!isSameLevel(result?.question, now)) return state.gestureStart && !this.followsDrags ? undefined : now
    return result?.question.margin === margin || state.gestureStart ? undefined : { ...now, margin }
  }

  #catchUp(): void {
    if (this.#editor.state.gestureStart) return
    void this.#runRules()
    this.#searchIfDue()
  }

  #searchIfDue(): void {
    const [search, due] = [this.#search, this.#due()]
    if (!search && due) void this.#ask(due)
    if (!search || isSameLevel(search.question, this.#now())) return
    search.grace ??= setTimeout(() => search.abort.abort(), search.question.margin ? 0 : GRACE_MS)
  }

  #runRules(): Promise<void> {
    return this.#inTurn(async () => {
      this.#ruled = await this.#rules.run(this.#editor.document)
      this.#publish()
    }).catch((error) => this.store.setState({ fault: messageOf(error) }))
  }

  async #ask(question: Question): Promise<void> {
    const { project, closed } = this.#editor
    if (closed.aborted) return
    const mine = (this.#search = { question, abort: new AbortController(), early: [] as Finding[] })
    const isMine = (): boolean => this.#search === mine
    this.#givenUp = undefined
    this.store.setState({ fault: undefined, running: { stage: 'Starting' } })
    try {
      const { report, extras } = await runJob<CheckJob>(
        'check',
        { projectId: project.id, document: question.document, margin: question.margin },
        {
          signal: mine.abort.signal,
          onProgress: (running) => isMine() && this.store.setState({ running }),
          onPartial: (news) => {
            if (news.type !== 'finding' || !isMine()) return
            mine.early.push(news.finding)
            this.#publish()
          },
        },
      )
      if (!isMine()) return
      const findings = steadied(report.findings, this.state.findings)
      if (question.margin) this.#fragile = findings.filter(({ kind }) => kind === 'fragile')
      this.store.setState({ result: { report: { ...report, findings }, extras, question } })
    } catch (error) {
      if (!isMine()) return
      if (!mine.abort.signal.aborted) {
        this.#givenUp = question
        this.store.setState({ fault: messageOf(error) })
      }
    }
    this.#search = undefined
    this.#publish()
    this.#searchIfDue()
  }

  #publish(): void {
    const { result, running } = this.state
    const { level, assets } = this.#editor
    const now = this.#now()
    const current = isSameLevel(result?.question, now)
    const before = result?.question.files === now.files ? result.question.document : undefined
    const shown = shownFindings(level, {
      ruled: this.#ruled,
      known: result?.report.findings ?? [],
      early: current || !isSameLevel(this.#search?.question, now) ? [] : (this.#search?.early ?? []),
      waiting: result?.question.margin ? [] : this.#fragile,
      isInDoubt: current
        ? () => false
        : nearEdits(before, now.document, (source) => assets.all.get(source)?.info),
    })
    const isBusy = this.#search !== undefined || this.#due() !== undefined
    this.store.setState({
      ...shown,
      current,
      running: isBusy ? (running ?? { stage: 'Starting' }) : undefined,
    })
  }
}

function isSameLevel(a: Question | undefined, b: Question): boolean {
  return a?.document === b.document && a.files === b.files
}
