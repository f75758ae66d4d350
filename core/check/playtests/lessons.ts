import type { Stance } from '../../play/baked.ts'
import type { Simulation } from '../../play/simulation.ts'
import type { Cause } from '../puzzle/causes.ts'
import type { Values } from '../puzzle/facts.ts'
import type { Model } from '../puzzle/model.ts'

/** From one replay. */
const MOST_LESSONS = 500

/**
 * A script that asks where the player stands or looks may do for a playtester what it never did for the search, which
 * then takes a door to be fixed that is not. These are the moments at which to run such scripts again.
 */
export class Lessons {
  private readonly model: Model
  private readonly game: Simulation
  private readonly asking: Cause[]
  private readonly moments: { values: Values; stances: Stance[] }[] = []
  private last: { values: Values; position: Stance['position'] } | undefined

  constructor(model: Model, game: Simulation) {
    const { facts, knowledge } = model
    this.model = model
    this.game = game
    this.asking = knowledge.footprints.readersOf(facts.player)
    this.watch()
  }

  /** Call it after each tick. */
  watch(): void {
    const { game, last, moments } = this
    const { facts } = this.model
    if (this.asking.length === 0 || moments.length >= MOST_LESSONS) return
    const values = facts.valuesOf(game.state)
    const { player } = game.puzzle
    const { x, y, z } = game.walker.position
    this.last = { values, position: [x, y, z] }
    // A command is obeyed before the tick's step, and a zone is entered after it.
    if (last && values.some((value, fact) => value !== last.values[fact] && !facts.places.includes(fact)))
      moments.push({ values: last.values, stances: [{ ...player, position: last.position }, player] })
  }

  /** Throws `Relearnt` if that shows the search something new about the rules. */
  teach(model: Model): void {
    for (const { values, stances } of this.moments)
      for (const cause of this.asking)
        for (const stance of stances) model.apply({ values, timers: [], parked: [] }, cause, () => stance)
  }
}
