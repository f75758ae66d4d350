import type { Accepted } from '../level/schema/level.ts'
import type { BakedLevel } from '../play/baked.ts'
import { cratesOf } from '../play/crates/crate.ts'
import type { Scripts } from '../play/puzzle.ts'
import { loadScripts } from '../play/scripts/load-scripts.ts'
import { Stage } from '../play/stage.ts'
import { markAccepted } from './accept.ts'
import { CrateInvestigation } from './crates/investigate-crates.ts'
import { coverageOf, NO_COVERAGE } from './findings/coverage.ts'
import { findLeaks } from './findings/leaks.ts'
import type { Results } from './findings/results.ts'
import { findBadSafePoints } from './findings/safe-points.ts'
import { suggestSafePoints } from './findings/safe-suggestions.ts'
import { faultKey, findScriptErrors, scriptError } from './findings/script-errors.ts'
import { findBadSpawn } from './findings/spawn.ts'
import { gaugeOf } from './ground/gauge.ts'
import type { Inquiry } from './inquiry.ts'
import { Investigation, type InvestigationOptions } from './investigate.ts'
import { LevelGame } from './level-game.ts'
import type { Explored, Extras, Finding } from './report.ts'

export interface LevelCheckOptions {
  accepted?: Accepted[]
  /** Those of the quick rules, to be reported with the rest. */
  earlier?: Finding[]
  /** Makes a finding fit to be reported. */
  finish: (finding: Finding) => Finding
  onFinding?: (finding: Finding) => void
}

/** One level's part in a check: what can be told of it before a search, and its findings. */
export class LevelCheck {
  readonly baked: BakedLevel
  readonly game: LevelGame
  /** Whether the player can start in it, so that it can be searched. */
  readonly mayStart: boolean
  private readonly scripts: Scripts | undefined
  private readonly options: LevelCheckOptions
  private readonly found: Finding[]
  /** An edge of each leak that has been told of. */
  private readonly leaks = new Set<number>()

  static async of(baked: BakedLevel, options: LevelCheckOptions): Promise<LevelCheck> {
    return new LevelCheck(baked, await loadScripts(baked.logic), options)
  }

  private constructor(baked: BakedLevel, scripts: Scripts | undefined, options: LevelCheckOptions) {
    const { logic } = baked
    const { earlier = [] } = options
    this.baked = baked
    this.scripts = scripts
    this.options = options
    this.found = [...earlier]
    this.game = new LevelGame(new Stage(baked), scripts)
    const badSpawn = findBadSpawn(this.game)
    if (badSpawn && (logic.spawn || !earlier.some(({ kind }) => kind === 'bad-spawn'))) this.tell(badSpawn)
    for (const fault of scripts?.faults ?? []) this.tell(scriptError(fault))
    for (const finding of findBadSafePoints(logic)) this.tell(finding)
    const isAccepted = badSpawn && markAccepted(options, [badSpawn])[0].accepted !== undefined
    this.mayStart = Boolean(logic.spawn) && (isAccepted ?? true)
  }

  get findings(): Finding[] {
    return markAccepted(this.options, this.found.map(this.options.finish))
  }

  investigate(options: InvestigationOptions): Inquiry {
    const { baked, game, scripts } = this
    return cratesOf(baked.logic).length > 0
      ? new CrateInvestigation(baked, scripts, Object.assign(options, { accepted: this.options.accepted }))
      : new Investigation(game, scripts, options)
  }

  tell(finding: Finding): void {
    this.found.push(finding)
    this.announce(finding)
  }

  /** A long search stops now and then for this. The last look at each leak may place it a little otherwise. */
  tellEarlyLeaks(sofar: Results): void {
    for (const { finding } of findLeaks(sofar, this.leaks, 'new')) if (finding.replay) this.announce(finding)
  }

  tellErrorsAndLeaks(results: Results): void {
    for (const finding of findScriptErrors(results, new Set(this.scripts?.faults.map(faultKey))))
      this.tell(finding)
    for (const { finding, isNew } of findLeaks(results, this.leaks, 'all')) {
      if (isNew) this.tell(finding)
      else this.found.push(finding)
    }
  }

  /** How much was explored. With no results, it could not be started. */
  measure(results: Results | undefined): { explored: Explored; extras: Extras } {
    const resolution = Math.round(gaugeOf(this.baked.logic.player).spacing * 1000) / 1000
    if (!results) {
      const explored = { area: 0, resolution, steps: 0, states: 0, complete: false }
      return { explored, extras: { coverage: NO_COVERAGE, safeSuggestions: [] } }
    }
    const { coverage, area } = coverageOf(results)
    const states = new Set(results.search.situations.map(({ state }) => state)).size
    return {
      explored: { area, resolution, steps: results.steps, states, complete: !results.limit },
      extras: { coverage, safeSuggestions: suggestSafePoints(results) },
    }
  }

  private announce(finding: Finding): void {
    const { options } = this
    options.onFinding?.(markAccepted(options, [options.finish(finding)])[0])
  }
}
