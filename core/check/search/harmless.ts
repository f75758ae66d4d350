import { sizeOf } from '../../geometry/bounds.ts'
import type { FullAction } from '../../level/schema/logic.ts'
import type { Logic, Thing } from '../../play/baked.ts'
import type { PuzzleState } from '../../play/puzzle-state.ts'
import { ABSENT, ON, SPENT, packed } from './flags.ts'
import type { Act, Model, Result, State } from './model.ts'
import { conditionsOf, isCosmetic, rulesOf, type Rule } from './rulebook.ts'

/** Tells the acts that can only help, such as taking a key. The search does those at once, and in one order. */
export class Harmless {
  private readonly model: Model
  private readonly logic: Logic
  private readonly rules: Rule[]
  /** Items that it may hurt to hold, and objects that it may hurt to have on, named as a `Watch` names them. */
  private readonly risky: Set<string>
  private readonly tested = new Set<string>()
  /** By item: how many things, recipes and rules have a use for it. */
  private readonly uses = new Map<string, number>()
  private readonly verdicts = new WeakMap<Result, string | undefined>()

  constructor(model: Model) {
    this.model = model
    this.logic = model.puzzle.logic
    this.rules = rulesOf(this.logic)
    this.risky = new Set(model.puzzle.watch.facts)
    this.countUses()
    this.findRisks()
  }

  /** What the act gains, such as `item:key`, or nothing if it might hurt. */
  benefitOf(state: State, act: Act, result: Result): string | undefined {
    if (!this.verdicts.has(result)) this.verdicts.set(result, this.judge(state, act, result))
    return this.verdicts.get(result)
  }

  private judge(state: State, act: Act, result: Result): string | undefined {
    const [before, after] = [state.puzzle, result.state.puzzle]
    if (act.type !== 'command' || result.state === state || result.journey || result.scriptLooked)
      return undefined
    if (before.timers.length > 0 || before.dialogue >= 0 || !this.changesNothingElse(before, after))
      return undefined
    if (
      !result.signals.every((signal) =>
        this.model.puzzle.wiring
          .listenersFor(signal)
          .every(({ kind, number }) => kind === 'script' || this.isSure(this.logic.wires[number], act.thing)),
      )
    )
      return undefined

    const gained = without(after.inventory, before.inventory)
    const lost = without(before.inventory, after.inventory)
    if (gained.some((item) => this.risky.has(`item:${item}`))) return undefined
    if (lost.some((item) => this.uses.get(item) !== 1 || this.risky.has(`item:${item}`))) return undefined
    const changed = this.logic.things.filter(({ number }) => packed(before)[number] !== packed(after)[number])
    if (
      !changed.every((thing) =>
        this.isStepUp(thing, packed(before)[thing.number], packed(after)[thing.number]),
      )
    )
      return undefined
    const door = changed.find(({ role }) => role?.type === 'door')
    return door ? `object:${door.id}` : gained.length > 0 ? `item:${gained[0]}` : act.key
  }

  private changesNothingElse(before: PuzzleState, after: PuzzleState): boolean {
    const { tracks, things } = this.logic
    const liftsStay = after.movers.every(
      ({ stop }, track) =>
        stop === before.movers[track].stop || things[tracks[track].thing].role?.type === 'door',
    )
    return liftsStay && this.model.keys.ofRest(after) === this.model.keys.ofRest(before)
  }

  /** Whether setting off this wire now loses nothing: it asks for nothing, or can be set off again. */
  private isSure(wire: Rule, thing: Thing | undefined): boolean {
    if (conditionsOf(wire).length === 0 || wire.do.every(isCosmetic)) return true
    return wire.from === thing?.id && isToggle(thing) && this.isBenign(wire)
  }

  private isStepUp(thing: Thing, before: number, after: number): boolean {
    const fact = `object:${thing.id}`
    if (this.risky.has(fact)) return false
    if (thing.lamp && !this.tested.has(fact)) return ((before ^ after) & ~ON) === 0
    if (before & ~after) return false
    if (thing.role?.type !== 'item') return ((before ^ after) & ~(ON | SPENT)) === 0
    const carries = this.logic.things.some(({ parent }) => parent === thing.number)
    return (before ^ after) === ABSENT && !this.tested.has(fact) && !carries
  }

  private countUses(): void {
    const { things, recipes } = this.logic
    const wanted = [
      ...things.map(({ role }) =>
        role?.type === 'door' ? role.needs : role && 'takes' in role ? role.takes : undefined,
      ),
      ...recipes.flatMap((recipe) => [recipe.combine, recipe.with]),
      ...this.rules.flatMap((rule) => [
        rule.with,
        ...conditionsOf(rule).map((one) => ('item' in one ? one.item : undefined)),
      ]),
    ]
    for (const item of wanted) if (item) this.uses.set(item, (this.uses.get(item) ?? 0) + 1)
  }

  private findRisks(): void {
    const { risky, rules, logic } = this
    const { wiring } = this.model.puzzle
    for (const thing of logic.things) {
      const heardOff = wiring.listenersAt('off', thing.id).some(({ kind }) => kind === 'script')
      if (heardOff || (thing.role?.type === 'door' && !this.isUpright(thing))) risky.add(`object:${thing.id}`)
    }
    for (const rule of rules) {
      for (const action of rule.do) {
        if (action.type === 'take') risky.add(`item:${action.item}`)
        const undoes =
          action.type === 'toggle' ||
          action.type === 'show' ||
          action.type === 'hide' ||
          action.type === 'close'
        if (undoes && !this.isUndoing(rule, action)) risky.add(`object:${action.object}`)
      }
      // To be turned on again, it must first be turned off.
      if (
        rule.when === 'off' &&
        !rule.do.every((action) => isCosmetic(action) || this.isUndoing(rule, action))
      )
        risky.add(`object:${rule.from}`)
    }
    for (let known = -1; known !== risky.size;) {
      known = risky.size
      for (const rule of rules.filter((one) => !one.do.every(isCosmetic))) {
        for (const condition of conditionsOf(rule)) {
          if (condition.type === 'variable') continue
          const fact = 'item' in condition ? `item:${condition.item}` : `object:${condition.object}`
          this.tested.add(fact)
          if (condition.type === 'lacks' || condition.type === 'is-off' || !this.isBenign(rule))
            risky.add(fact)
        }
      }
    }
  }

  /** Whether it closes, as a switch goes off, what that switch opens as it goes on. */
  private isUndoing(rule: Rule, action: FullAction): boolean {
    if (action.type !== 'close' || rule.when !== 'off' || !isToggle(this.model.puzzle.find(rule.from ?? '')))
      return false
    const opens = (other: Rule): boolean =>
      other.do.some((one) => one.type === 'open' && one.object === action.object)
    const openers = this.rules.filter(opens)
    return (
      openers.some(({ from, when }) => from === rule.from && when === 'on') &&
      openers.every(({ from }) => isToggle(this.model.puzzle.find(from ?? '')))
    )
  }

  private isBenign(rule: Rule): boolean {
    return rule.do.every((action) => {
      if (action.type === 'give') return !this.risky.has(`item:${action.item}`)
      if (action.type !== 'open') return isCosmetic(action) || action.type === 'win'
      const thing = this.model.puzzle.find(action.object)
      const heard = this.model.puzzle.wiring.listenersAt('on', action.object).length > 0
      return (
        (thing?.role?.type === 'door' || thing?.lamp === true) &&
        !heard &&
        !this.risky.has(`object:${action.object}`)
      )
    })
  }

  /** A door that lies flat may be a bridge, which opening takes away. */
  private isUpright({ bounds }: Thing): boolean {
    const [width, height, depth] = sizeOf(bounds)
    return height >= this.logic.player.height * 0.8 && height >= Math.min(width, depth) / 2
  }
}

/** A quick way to rule an act out: using what is on turns it off, or takes something from it. */
export function undoes({ puzzle }: State, { thing }: Act): boolean {
  return thing !== undefined && !thing.lamp && (packed(puzzle)[thing.number] & ON) !== 0
}

function isToggle(thing: Thing | undefined): boolean {
  const role = thing?.role
  return (role?.type === 'switch' && !role.once) || (role?.type === 'socket' && role.givesBack)
}

/** An item is there as often as it is held. */
function without(items: string[], others: string[]): string[] {
  const left = items.slice()
  for (const item of others) if (left.includes(item)) left.splice(left.indexOf(item), 1)
  return left
}
