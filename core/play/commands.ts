import { perform } from './actions.ts'
import type { Thing } from './baked.ts'
import { allows } from './conditions.ts'
import { trySetDown } from './crates/carrying.ts'
import { isOverride, type Command, type Override } from './input.ts'
import { MOST_HELD, type Puzzle } from './puzzle.ts'
import { behaviourOf } from './roles/roles.ts'

/** Does what the player asks, wherever they stand: reach and line of sight are for the caller to test. */
export function obey(puzzle: Puzzle, command: Command): void {
  if (isOverride(command)) override(puzzle, command)
  else if (command.type === 'choose') choose(puzzle, command.choice)
  else if (puzzle.state.dialogue >= 0) return
  else if (command.type === 'set-down') trySetDown(puzzle)
  else if (command.type === 'combine') combine(puzzle, command.item, command.with)
  else if (command.type === 'inspect') inspect(puzzle, command.item)
  else {
    const thing = puzzle.find(command.object)
    if (!thing || promptFor(puzzle, thing) === undefined) return
    if (command.type === 'enter-code')
      behaviourOf(thing).enterCode?.(puzzle, thing, puzzle.stateOf(thing), command.code)
    else use(puzzle, thing, command.item)
  }
  puzzle.answer()
}

/** What using it would do, such as "Take brass key". Nothing if it cannot be used now. */
export function promptFor(puzzle: Puzzle, thing: Thing): string | undefined {
  if (!puzzle.isPresent(thing)) return undefined
  const heard = puzzle.wiring.listenersAt('use', thing.id).length > 0
  return behaviourOf(thing).prompt?.(puzzle, thing, puzzle.stateOf(thing)) ?? (heard ? 'Use' : undefined)
}

/** Every command that could do something to this thing now. A code is offered once its clue has been read. */
export function commandsOn(puzzle: Puzzle, thing: Thing): Command[] {
  if (puzzle.state.dialogue >= 0 || promptFor(puzzle, thing) === undefined) return []
  const object = thing.id
  const items = new Set(puzzle.wiring.listenersAt('use', object).flatMap(({ item }) => item ?? []))
  const commands: Command[] = [{ type: 'use', object }]
  for (const item of items) if (puzzle.count(item) > 0) commands.push({ type: 'use', object, item })
  const behaviour = behaviourOf(thing)
  if (thing.role && behaviour.codeOf && behaviour.isCodeKnown?.(puzzle, thing, puzzle.stateOf(thing)))
    commands.push({ type: 'enter-code', object, code: behaviour.codeOf(thing.role) })
  return commands
}

/** Every command that could do something wherever the player stands: an open dialogue's choices, or else recipes. */
export function commandsAnywhere(puzzle: Puzzle): Command[] {
  if (puzzle.state.dialogue >= 0) {
    const choices = openChoices(puzzle)
    return (choices.length > 0 ? choices : [0]).map((choice) => ({ type: 'choose', choice }))
  }
  return puzzle.logic.recipes
    .filter((recipe) => holdsBoth(puzzle, recipe.combine, recipe.with))
    .map((recipe) => ({ type: 'combine', item: recipe.combine, with: recipe.with }))
}

/** The places of the open dialogue's choices whose conditions hold. */
export function openChoices(puzzle: Puzzle): number[] {
  const { choices } = puzzle.logic.dialogues[puzzle.state.dialogue]
  return choices.flatMap((choice, number) => (allows(puzzle, choice) ? number : []))
}

function use(puzzle: Puzzle, thing: Thing, item: string | undefined): void {
  const behaviour = behaviourOf(thing)
  const own = puzzle.stateOf(thing)
  const from = thing.id
  // The player cannot use it, so nothing may follow from the checker's look at it.
  if (behaviour.traits.passive) return behaviour.use?.(puzzle, thing, own)
  if (item !== undefined) {
    if (puzzle.count(item) === 0) return
    const heard = puzzle.wiring.listenersFor({ when: 'use', from, item }).length > 0
    if (heard) puzzle.signal({ when: 'use', from, item })
    if (behaviour.wants?.(thing, own) !== item)
      return heard ? undefined : puzzle.notice('That does nothing here.')
  }
  behaviour.use?.(puzzle, thing, own)
  puzzle.signal({ when: 'use', from })
}

function holdsBoth(puzzle: Puzzle, one: string, other: string): boolean {
  return puzzle.count(one) > 0 && puzzle.count(other) > (one === other ? 1 : 0)
}

function combine(puzzle: Puzzle, one: string, other: string): void {
  if (!holdsBoth(puzzle, one, other)) return
  const recipe = puzzle.logic.recipes.find(
    ({ combine: first, with: second }) =>
      (first === one && second === other) || (first === other && second === one),
  )
  if (!recipe) return puzzle.notice('Those do not go together.')
  puzzle.take(one)
  puzzle.take(other)
  puzzle.give(recipe.makes)
  puzzle.signal({ when: 'combine', item: recipe.makes })
}

function inspect(puzzle: Puzzle, id: string): void {
  const item = puzzle.logic.items.find((known) => known.id === id)
  if (item && puzzle.count(id) > 0) puzzle.emit({ type: 'read', title: item.name, text: item.description })
}

function choose(puzzle: Puzzle, choice: number): void {
  const { logic, state } = puzzle
  if (state.dialogue < 0) return
  const open = openChoices(puzzle)
  if (open.length > 0 && !open.includes(choice)) return
  const actions = open.length > 0 ? logic.dialogues[state.dialogue].choices[choice].do : []
  state.dialogue = -1
  for (const action of actions) perform(puzzle, action)
}

function override(puzzle: Puzzle, command: Override): void {
  if (command.type === 'set-variable') return puzzle.setVariable(command.variable, command.value)
  const more = Math.max(0, Math.min(command.count, MOST_HELD)) - puzzle.count(command.item)
  for (let n = 0; n < more; n++) puzzle.give(command.item)
  for (let n = 0; n > more; n--) puzzle.take(command.item)
}
