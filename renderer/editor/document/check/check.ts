import pLimit from 'p-limit'
import { markAccepted } from '../../../../core/check/accept.ts'
import {
  worstFirst,
  type Extras,
  type Finding,
  type Report,
  type Verdict,
} from '../../../../core/check/report.ts'
import { verdictOf } from '../../../../core/check/verdict.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { debounce } from '../../../ui/debounce.ts'
import { createStore } from '../../../ui/store.ts'
import type { Editor } from '../editor.ts'
import { nearEdits } from './near-edits.ts'
import { QuickRules } from './quick-rules.ts'
import { Searches, SETTLE_MS, type SearchState } from './searches.ts'
import { shownFindings } from './shown-findings.ts'
import { levelSubject } from './subjects.ts'

export interface CheckState extends Pick<SearchState, 'current' | 'margin' | 'running' | 'fault'> {
  /** Of this level, worst first. */
  findings: Finding[]
  /** In a game, those of its other levels and of the game itself. */
  elsewhere: Finding[]
  /** Those that an edit since their search may have changed. */
  stale: ReadonlySet<Finding>
  /** Of the last search that ended. In a game, the report is of the whole, and the extras are this level's. */
  result?: { report: Report; extras: Extras }
}

/** Accepting a finding changes the verdict before any new search, so it is not read from the report. */
export function verdictIn({ result, current, findings, elsewhere }: CheckState): Verdict | undefined {
  return current && result
    ? verdictOf({ ...result.report, findings: [...findings, ...elsewhere] })
    : undefined
}

/** What the checker says of a level: its quick rules, and the searches of it or of the game that it is in. */
export class Check {
  readonly store = createStore<CheckState>({ findings: [], elsewhere: [], stale: new Set(), current: false })
  readonly searches: Searches
  readonly #editor: Editor
  readonly #rules: QuickRules
  readonly #inTurn = pLimit(1)
  #ruled: Finding[] | undefined
  #rulesFault: string | undefined

  constructor(editor: Editor) {
    this.#editor = editor
    this.#rules = new QuickRules(editor)
    this.searches = editor.game?.searches ?? new Searches(levelSubject(editor))
    this.searches.store.subscribe((now, before) => {
      const isSame = now.early === before.early && now.result === before.result
      if (editor.state.isShown) this.#publish({ onlyProgress: isSame })
    })
  }

  get state(): CheckState {
    return this.store.getState()
  }

  /** Runs the quick rules and the search after each edit. */
  followEdits(): void {
    const editor = this.#editor
    const isDue = (): boolean => editor.state.isShown && !editor.state.gestureStart
    const runRulesSoon = debounce(() => isDue() && void this.#runRules(), SETTLE_MS, editor.closed)
    const changed = (): void => void (isDue() && runRulesSoon())
    editor.subscribe(({ document, gestureStart }, before) => {
      if (document !== before.document || gestureStart !== before.gestureStart) changed()
    })
    editor.assets.store.subscribe(changed)
    editor.onDiskChange('files-changed', changed)
    editor.game?.store.subscribe(changed)
    this.searches.followEdits()
    editor.whileShown(() => {
      // Until the rules have run again, the game's report knows better.
      if (editor.game) this.#ruled = undefined
      this.#publish()
      changed()
    })
  }

  async runNow(): Promise<void> {
    await Promise.all([this.#runRules(), this.searches.runNow()])
  }

  /** `undefined` goes back to the level's own player alone. */
  setMargin(margin: number | undefined): Promise<void> {
    this.searches.setMargin(margin)
    return this.runNow()
  }

  stop(): void {
    this.searches.stop()
  }

  #runRules(): Promise<void> {
    return this.#inTurn(async () => {
      try {
        this.#ruled = await this.#rules.run(this.#editor.document)
        this.#rulesFault = undefined
      } catch (error) {
        if (error instanceof Error && error.name === 'AbortError') return
        this.#rulesFault = messageOf(error)
      }
      this.#publish()
    })
  }

  #publish({ onlyProgress = false } = {}): void {
    const { current, margin, running, fault = this.#rulesFault } = this.searches.state
    this.store.setState({ current, margin, running, fault, ...(!onlyProgress && this.#findings()) })
  }

  #findings(): Pick<CheckState, 'findings' | 'elsewhere' | 'stale' | 'result'> {
    const { level, document, assets, game } = this.#editor
    const { result, current, early, waiting } = this.searches.state
    const path = game?.pathOf(this.#editor)
    const place = game ? (result?.question.game?.levels.indexOf(path ?? '') ?? -1) : 0
    const now = this.searches.subject.now()
    // What is edited in another level, or in the game, may change anything here.
    const isOnlyEditedHere =
      result?.question.files === now.files &&
      result.question.game === now.game &&
      now.documents.every((other, at) => at === place || other === result.question.documents[at])
    const known = result?.report.findings ?? []
    const isHere = (finding: Finding): boolean => finding.level === path
    const { findings, stale } = shownFindings(level, {
      ruled: this.#ruled,
      known: known.filter(isHere),
      early: early.filter(isHere),
      waiting: waiting.filter(isHere),
      isInDoubt: current
        ? () => false
        : nearEdits(
            isOnlyEditedHere ? result.question.documents[place] : undefined,
            document,
            (source) => assets.all.get(source)?.info,
          ),
    })
    const others = [...known, ...waiting].filter((finding) => !isHere(finding))
    const elsewhere = [undefined, ...(game?.file.levels ?? [])].flatMap((other) =>
      markAccepted(
        game?.editorAt(other)?.level ?? {},
        others.filter((finding) => finding.level === other),
      ),
    )
    if (!current) for (const finding of elsewhere) stale.add(finding)
    const extras = place < 0 ? undefined : result?.extras.at(place)
    const last = this.state.result
    const isKnown = last?.report === result?.report && last?.extras === extras
    return {
      findings,
      elsewhere: worstFirst(elsewhere),
      stale,
      result: isKnown ? last : result && extras && { report: result.report, extras },
    }
  }
}
