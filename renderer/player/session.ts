import { copyArrangement } from '../../core/play/arrangement.ts'
import { createCampaign, type Campaign, type CampaignStart } from '../../core/play/campaign/campaign.ts'
import type { PlayEvent } from '../../core/play/events.ts'
import { inspect } from '../../core/play/inspection.ts'
import { loadScripts } from '../../core/play/scripts/load-scripts.ts'
import { createSimulation, Simulation } from '../../core/play/simulation.ts'
import { statusOf } from '../../core/play/status.ts'
import { observe } from '../../core/playtest/observe.ts'
import type { Frame, Report, Request } from './protocol.ts'

/** The worker's side: a game with one level loaded, and the answer to each request. */
export class Session {
  #campaign: Campaign | undefined
  #start: CampaignStart = {}
  #inspecting = false

  async answer(request: Request): Promise<Report> {
    const left = this.#campaign?.left
    const campaign = (this.#campaign = await this.#prepare(request))
    const frames = request.type === 'step' ? [] : [this.#frameOf(campaign.simulation, campaign.takeEvents())]
    for (const input of request.type === 'step' ? request.inputs : [])
      if (campaign.awaited === undefined)
        frames.push(this.#frameOf(campaign.simulation, campaign.step(input)))
    return {
      frames,
      status: { ...statusOf(campaign.simulation), won: campaign.won },
      snapshot: campaign.simulation.snapshot(),
      progress: campaign.left === left ? undefined : campaign.snapshot(),
      awaited: campaign.awaited,
    }
  }

  async #prepare(request: Request): Promise<Campaign> {
    if (request.type === 'load') {
      const { paths, ...start } = request.campaign ?? { paths: [''] }
      this.#start = { ...start, stance: request.start }
      this.#inspecting = request.inspecting ?? false
      // The page brings each other level, with a request of its own.
      const levels = { paths, load: () => createSimulation(request.baked) }
      const campaign = await createCampaign(
        levels,
        request.saved ? { level: request.saved.level } : this.#start,
      )
      if (request.saved) campaign.restore(request.saved)
      return campaign
    }
    const campaign = this.#campaign
    if (!campaign) throw new Error('No level is loaded.')
    const { stage, logic } = campaign.simulation
    if (campaign.awaited !== undefined) return campaign
    if (request.type === 'restart') campaign.restart(this.#start)
    if (request.type === 'swap-level') campaign.swap(await createSimulation(request.baked))
    if (request.type === 'swap-scripts')
      campaign.swap(new Simulation(stage, await loadScripts({ ...logic, scripts: request.scripts })))
    return campaign
  }

  #frameOf(simulation: Simulation, events: PlayEvent[]): Frame {
    const { tick, walker, state } = simulation
    return {
      tick,
      ...observe(simulation, events),
      crouching: walker.crouching,
      arrangement: copyArrangement(state),
      inspection: this.#inspecting ? inspect(simulation) : undefined,
    }
  }
}
