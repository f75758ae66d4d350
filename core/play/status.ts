import type { VariableValue } from '../level/schema/logic.ts'
import { openChoices, promptFor } from './commands.ts'
import type { Landing } from './crates/landing.ts'
import type { Simulation } from './simulation.ts'

/** What the player is told. */
export interface Status {
  target?: { object: string; prompt: string }
  /** The crate in hand. */
  carried?: { object: string; landing: Landing }
  inventory: string[]
  variables: VariableValue[]
  objective: string
  dialogue?: { speaker: string; text: string; choices: { choice: number; text: string }[] }
  won: boolean
}

export function statusOf(simulation: Simulation): Status {
  const { puzzle, logic } = simulation
  const { inventory, variables, objective, won } = simulation.state
  const thing = simulation.target()
  const carried = simulation.carried()
  const open = simulation.state.dialogue >= 0 ? logic.dialogues[simulation.state.dialogue] : undefined
  return {
    target: thing && { object: thing.id, prompt: promptFor(puzzle, thing) ?? '' },
    carried: carried && { object: carried.crate.id, landing: carried.landing },
    inventory: inventory.slice(),
    variables: variables.slice(),
    objective,
    dialogue: open && {
      speaker: open.speaker,
      text: open.text,
      choices: openChoices(puzzle).map((choice) => ({ choice, text: open.choices[choice].text })),
    },
    won,
  }
}
