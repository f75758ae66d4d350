import type { FullAction, VariableValue } from '../level/schema/logic.ts'
import { arrivalAt } from './arrangement.ts'
import type { Thing } from './baked.ts'
import type { PuzzleState } from './puzzle-state.ts'
import type { Game } from './roles/behaviour.ts'
import { behaviourOf } from './roles/roles.ts'

/** The game as actions and conditions see it. */
export interface Performer extends Game {
  readonly state: PuzzleState
  isOn(thing: Thing): boolean
  turn(thing: Thing, on: boolean): void
  variable(id: string): VariableValue | undefined
  setVariable(id: string, value: VariableValue): void
}

/** What wires, dialogue choices and scripts do. One that names something missing does nothing. */
export function perform(puzzle: Performer, action: FullAction): void {
  const { state, logic } = puzzle
  switch (action.type) {
    case 'give':
      return puzzle.give(action.item)
    case 'take':
      return puzzle.take(action.item)
    case 'set':
      return puzzle.setVariable(action.variable, action.value)
    case 'add': {
      const sum = Number(puzzle.variable(action.variable)) + action.amount
      return Number.isFinite(sum) ? puzzle.setVariable(action.variable, sum) : undefined
    }
    case 'say':
      return puzzle.emit({ type: 'say', text: action.text, speaker: action.speaker })
    case 'dialogue':
      state.dialogue = logic.dialogues.findIndex(({ id }) => id === action.dialogue)
      return
    case 'objective':
      state.objective = action.text
      return puzzle.emit({ type: 'objective', text: action.text })
    case 'sound':
      return puzzle.emit({ type: 'sound', source: action.source, at: action.at })
    case 'animate':
      return puzzle.emit({ type: 'animate', object: action.object, clip: action.clip, loop: action.loop })
    case 'win':
      return puzzle.win()
    default: {
      const thing = puzzle.find(action.type === 'teleport' ? action.to : action.object)
      if (thing) performOn(puzzle, action, thing)
    }
  }
}

function performOn(puzzle: Performer, action: FullAction, thing: Thing): void {
  const { state, logic } = puzzle
  switch (action.type) {
    case 'open':
    case 'close':
      return puzzle.turn(thing, action.type === 'open')
    case 'toggle':
      return puzzle.turn(thing, !puzzle.isOn(thing))
    case 'move':
      return behaviourOf(thing).motion?.send?.(puzzle, thing, state.things[thing.number], action.stop)
    case 'show':
    case 'hide':
      return puzzle.show(thing, action.type === 'show')
    case 'teleport':
      puzzle.journey = { cause: 'teleport', to: arrivalAt(logic, state, thing) }
      return
    case 'safe-point':
      return puzzle.setSafePoint(
        behaviourOf(thing).returnPoint?.(logic, thing) ?? arrivalAt(logic, state, thing),
      )
  }
}
