import { copyArrangement } from '../../core/play/arrangement.ts'
import { toTriple } from '../../core/geometry/vec3.ts'
import type { Stance } from '../../core/play/baked.ts'
import { carryOver } from '../../core/play/carry-over.ts'
import type { PlayEvent } from '../../core/play/events.ts'
import { STEPS_PER_DEGREE } from '../../core/play/input.ts'
import { inspect } from '../../core/play/inspection.ts'
import { loadScripts } from '../../core/play/scripts/load-scripts.ts'
import { createSimulation, Simulation } from '../../core/play/simulation.ts'
import { statusOf } from '../../core/play/status.ts'
import type { Frame, Report, Request } from './protocol.ts'

/** The worker's side: one simulation, and the answer to each request. */
export class Session {
  #simulation: Simulation | undefined
  #start: Stance | undefined
  #inspecting = false

  async answer(request: Request): Promise<Report> {
    const simulation = (this.#simulation = await this.#prepare(request))
    const frames =
      request.type === 'step'
        ? request.inputs.map((input) => this.#frameOf(simulation, simulation.step(input)))
        : [this.#frameOf(simulation, simulation.takeEvents())]
    return { frames, status: statusOf(simulation), snapshot: simulation.snapshot() }
  }

  async #prepare(request: Request): Promise<Simulation> {
    if (request.type === 'load') {
      this.#start = request.start
      this.#inspecting = request.inspecting ?? false
      const simulation = await createSimulation(request.baked, request.start)
      if (request.saved) simulation.restore(request.saved)
      return simulation
    }
    const old = this.#simulation
    if (!old) throw new Error('No level is loaded.')
    if (request.type === 'restart') old.restart(this.#start)
    if (request.type === 'step' || request.type === 'restart') return old

    const next =
      request.type === 'swap-level'
        ? await createSimulation(request.baked)
        : new Simulation(old.stage, await loadScripts({ ...old.logic, scripts: request.scripts }))
    carryOver(old, next)
    return next
  }

  #frameOf(simulation: Simulation, events: PlayEvent[]): Frame {
    const { tick, walker, state } = simulation
    return {
      tick,
      feet: toTriple(walker.position),
      yaw: simulation.yaw / STEPS_PER_DEGREE,
      pitch: simulation.pitch / STEPS_PER_DEGREE,
      ground: walker.onSolid ? 'solid' : walker.grounded ? 'static' : 'none',
      crouching: walker.crouching,
      arrangement: copyArrangement(state),
      events,
      inspection: this.#inspecting ? inspect(simulation) : undefined,
    }
  }
}
