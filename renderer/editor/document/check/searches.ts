import type { Extras, Finding, Report } from '../../../../core/check/report.ts'
import type { GameFile } from '../../../../core/level/game/schema.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import type { CheckNews } from '../../../../main/jobs/check-job.ts'
import type { JobOptions } from '../../../../main/jobs/job.ts'
import { debounce } from '../../../ui/debounce.ts'
import { createStore } from '../../../ui/store.ts'
import type { Progress } from '../../backend/client.ts'
import { defineSetting } from '../../backend/settings.ts'
import { steadied } from './shown-findings.ts'

/** Long enough that a run of nudges or keystrokes starts one check. */
export const SETTLE_MS = 120
/** A search that an edit has outdated gets this long to end, since what it learns speeds up the next. */
const GRACE_MS = 3000

export const checksByItself = defineSetting('check.automatic', true)

/** What a search was asked about. */
export interface Question {
  game?: GameFile
  /** Of the level, or of each level of the game. */
  documents: readonly (LevelDocument | undefined)[]
  /** Changes with their files on disk. */
  files: string
  margin?: number
}

export interface Answer {
  report: Report
  /** For each of the question's documents. */
  extras: Extras[]
}

/** What is searched: a level alone, or a whole game. */
export interface Subject {
  closed: AbortSignal
  now: () => Question
  isDragging: () => boolean
  /** Calls `changed` whenever either of those two may give something else. */
  follow: (changed: () => void) => void
  /** The question is of the subject as it is now. */
  search: (question: Question, options: JobOptions<CheckNews>) => Promise<Answer>
}

export interface SearchState {
  /** Of the last search that ended. */
  result?: Answer & { question: Question }
  /** Whether that search was of the subject as it is. */
  current: boolean
  /** What the search under way has confirmed so far, if it is of the subject as it is. */
  early: Finding[]
  /** Of the last search with a margin, until the next ends. */
  waiting: Finding[]
  /** While this is set, each check also tries players this many percent weaker and stronger. */
  margin?: number
  running?: Progress
  fault?: string
}

/** Decides when to search, and holds what was found. The back end stays warm between searches. */
export class Searches {
  readonly store = createStore<SearchState>({ current: false, early: [], waiting: [] })
  /** Whether to search in the middle of a drag too. */
  followsDrags = false
  readonly subject: Subject
  #isFollowing = false
  #fragile: Finding[] = []
  #search: { question: Question; abort: AbortController; early: Finding[]; grace?: unknown } | undefined
  /** The last that was stopped or failed, which is not asked again unbidden. */
  #givenUp: Question | undefined

  constructor(subject: Subject) {
    this.subject = subject
    subject.closed.addEventListener('abort', () => this.stop())
  }

  get state(): SearchState {
    return this.store.getState()
  }

  /** Searches after each edit. The back end knows which edits cannot matter. */
  followEdits(): void {
    if (this.#isFollowing) return
    this.#isFollowing = true
    const { closed, isDragging, follow } = this.subject
    const settle = debounce(() => isDragging() || this.#searchIfDue(), SETTLE_MS, closed)
    const changed = (): void => {
      if (isDragging() && this.followsDrags) this.#searchIfDue()
      // A step of a drag must cost next to nothing.
      if (!isDragging() || this.state.current) this.#publish()
      if (!isDragging()) settle()
    }
    follow(changed)
    closed.addEventListener('abort', checksByItself.subscribe(changed))
    changed()
  }

  runNow(): Promise<void> {
    this.#search?.abort.abort()
    return this.#ask({ ...this.subject.now(), margin: this.state.margin })
  }

  /** It takes effect with the next search. `undefined` goes back to the level's own player alone. */
  setMargin(margin: number | undefined): void {
    this.#fragile = []
    this.store.setState({ margin })
  }

  stop(): void {
    this.#search?.abort.abort()
    this.#search = undefined
    this.#givenUp = this.subject.now()
    this.#publish()
  }

  /** The plain check comes first, so that a margin does not hold up the verdict. */
  #due(): Question | undefined {
    const { result, margin } = this.state
    const [now, isDragging] = [this.subject.now(), this.subject.isDragging()]
    if (this.subject.closed.aborted || !checksByItself.get() || isSame(this.#givenUp, now)) return undefined
    if (!isSame(result?.question, now)) return isDragging && !this.followsDrags ? undefined : now
    return result?.question.margin === margin || isDragging ? undefined : { ...now, margin }
  }

  #searchIfDue(): void {
    const [search, due] = [this.#search, this.#due()]
    if (!search && due) void this.#ask(due)
    if (!search || isSame(search.question, this.subject.now())) return
    search.grace ??= setTimeout(() => search.abort.abort(), search.question.margin ? 0 : GRACE_MS)
  }

  async #ask(question: Question): Promise<void> {
    if (this.subject.closed.aborted) return
    const mine = (this.#search = { question, abort: new AbortController(), early: [] as Finding[] })
    const isMine = (): boolean => this.#search === mine
    this.#givenUp = undefined
    this.store.setState({ fault: undefined, running: { stage: 'Starting' } })
    try {
      const { report, extras } = await this.subject.search(question, {
        signal: mine.abort.signal,
        onProgress: (running) => isMine() && this.store.setState({ running }),
        onPartial: (news) => {
          if (news.type !== 'finding' || !isMine()) return
          mine.early.push(news.finding)
          this.#publish()
        },
      })
      if (!isMine()) return
      const findings = steadied(report.findings, [
        ...(this.state.result?.report.findings ?? []),
        ...mine.early,
      ])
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
    const now = this.subject.now()
    const current = isSame(result?.question, now)
    const isBusy = this.#search !== undefined || this.#due() !== undefined
    this.store.setState({
      current,
      early: current || !isSame(this.#search?.question, now) ? [] : [...(this.#search?.early ?? [])],
      waiting: result?.question.margin ? [] : this.#fragile,
      running: isBusy ? (running ?? { stage: 'Starting' }) : undefined,
    })
  }
}

function isSame(a: Question | undefined, b: Question): boolean {
  return (
    a?.files === b.files &&
    a.game === b.game &&
    a.documents.every((document, at) => document === b.documents[at])
  )
}
