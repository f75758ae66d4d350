import { seeded } from '../../collision/testing/wander.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { commandsAnywhere } from '../../play/commands.ts'
import { IDLE, quantise, type Input } from '../../play/input.ts'
import { inputsOf, type Replay } from '../../play/replay.ts'
import { createSimulation, type Simulation } from '../../play/simulation.ts'
import { simulationOf } from '../../play/version.ts'
import { playedLevelOf } from '../known-level.ts'
import { observe } from '../observe.ts'
import { inputsOfVisit, type Playtest } from '../playtest.ts'
import { PlaytestRecorder, type Entrance } from '../recorder.ts'

export const ABOUT = { id: 'a1', name: 'Test', date: '2026-03-14T09:30:00Z' }

/** Begins a visit where the game stands. */
export function enter(recorder: PlaytestRecorder, game: Simulation, entrance: Entrance = 'start') {
  const opens = { entrance, level: playedLevelOf(game.logic), simulation: simulationOf(game.logic) }
  recorder.enter(opens, observe(game, game.takeEvents()))
}

/** Stops at a win, as the player does. */
export function playInto(recorder: PlaytestRecorder, game: Simulation, inputs: Iterable<Readonly<Input>>) {
  for (const input of inputs) {
    if (game.state.won) return
    recorder.add(input, observe(game, game.step(input)))
  }
}

export async function playtestOf(baked: BakedLevel, replay: Replay, id = ABOUT.id): Promise<Playtest> {
  const [game, recorder] = [await createSimulation(baked), new PlaytestRecorder()]
  enter(recorder, game)
  playInto(recorder, game, inputsOf(replay))
  return recorder.playtest({ ...ABOUT, id, name: baked.logic.name })
}

/** As the checker takes them. `onLoad` hears of each that it replays. */
export function visitsIn(playtests: Playtest[], onLoad = () => {}) {
  return playtests.flatMap(({ attempts }) =>
    attempts.flatMap((attempt) =>
      attempt.visits.map((visit, number) => ({
        visit,
        loadInputs: async () => (onLoad(), inputsOfVisit(attempt, number)),
      })),
    ),
  )
}

/** Someone who is lost: they walk, turn from walls, jump, stand and try things, and the mouse never rests. */
export function* wandering(game: Simulation, ticks: number, seed: number): Generator<Input> {
  const random = seeded(seed)
  let [yaw, turn, forward] = [game.yaw / 100, 0, 1]
  for (let tick = 0; tick < ticks; tick++) {
    if (game.state.dialogue >= 0) {
      yield { ...IDLE, command: commandsAnywhere(game.puzzle)[0] }
      continue
    }
    const { x, z } = game.walker.velocity
    if (tick % 30 === 0) [turn, forward] = [random(-1.5, 1.5), Number(random() < 0.7)]
    yaw += forward && Math.hypot(x, z) < 1 ? 4 : turn
    const object = tick % 40 === 0 ? game.target()?.id : undefined
    const command = object === undefined ? undefined : { type: 'use' as const, object }
    yield quantise({ forward, yaw, pitch: random(-12, -8), jump: random() < 0.002, command })
  }
}
