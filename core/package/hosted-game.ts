import type { Vec3 } from '../geometry/vec3.ts'
import type { BakedLevel } from '../play/baked.ts'
import { createLoadedCampaign, type Campaign } from '../play/campaign/campaign.ts'
import type { PlayEvent } from '../play/events.ts'
import { HostedLocomotion } from '../play/hosted-locomotion.ts'
import { loadScripts } from '../play/scripts/load-scripts.ts'
import { Simulation } from '../play/simulation.ts'
import { Stage } from '../play/stage.ts'
import { RunningGame, type Controls, type Game } from './game.ts'
import { levelsOf, type Manifest } from './manifest.ts'

/** Where your controller has the player. A facing that is left out stays as it was. */
export interface PlayerReport extends Pick<Controls, 'yaw' | 'pitch' | 'command'> {
  /** Of the feet. */
  position: Vec3
  /** Plates and safe volumes notice only a player who stands. */
  grounded: boolean
  /** The eye and the body are then as low as the level's `crouchHeight` says. */
  crouching?: boolean
  /** Your game put them here by itself, so they met nothing between the last position and this one. */
  teleported?: boolean
}

/**
 * A game in which you move the player, and the runtime runs the puzzle. Put your character at `position`, at rest,
 * at the start, after a `moved` or `level` event, and after `restore` or `restart`.
 */
export interface HostedGame extends Omit<Game, 'update' | 'step' | 'grounded'> {
  /** In m/s, of the ladder that the player is at and has the hands for, or else 0. The climbing is yours to do. */
  readonly climbSpeed: number
  /** Lets this much time pass, in as many ticks as are due. No command is lost in a frame with none. */
  update(seconds: number, player: PlayerReport): PlayEvent[]
  /** Plays exactly one tick, a sixtieth of a second. The same reports always give the same game. */
  step(player: PlayerReport): PlayEvent[]
}

export async function createHostedGame(baked: BakedLevel[], manifest: Manifest): Promise<HostedGame> {
  const paths = levelsOf(manifest).map(({ path }) => path)
  return new RunningHostedGame(await createLoadedCampaign(paths, baked, {}, hostedSimulation), manifest)
}

async function hostedSimulation(baked: BakedLevel): Promise<Simulation> {
  const stage = new Stage(baked)
  return new Simulation(stage, await loadScripts(baked.logic), undefined, new HostedLocomotion(stage))
}

class RunningHostedGame extends RunningGame implements HostedGame {
  readonly #campaign: Campaign

  constructor(campaign: Campaign, manifest: Manifest) {
    super(campaign, manifest)
    this.#campaign = campaign
  }

  get climbSpeed(): number {
    return this.#body.ladder?.down ?? 0
  }

  override update(seconds: number, player: PlayerReport): PlayEvent[] {
    return super.update(seconds, this.#hear(player))
  }

  override step(player: PlayerReport): PlayEvent[] {
    return super.step(this.#hear(player))
  }

  override restore(saved: string): void {
    super.restore(saved)
    this.#body.forgetWay()
  }

  get #body(): HostedLocomotion {
    return this.#campaign.simulation.locomotion as HostedLocomotion
  }

  #hear({ position, grounded, crouching, teleported, yaw, pitch, command }: PlayerReport): Controls {
    this.#body.report(position, grounded, crouching)
    if (teleported) this.#body.forgetWay()
    return { yaw, pitch, command }
  }
}
