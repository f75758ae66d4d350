import { Point } from '../geometry/point.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { behaviourOf } from './roles/roles.ts'
import type { Stage } from './stage.ts'
import { TICK } from './ticks.ts'
import type { Probe } from './zone.ts'

const higher = new Point()

/** The zones of a stage that can be climbed. Asking allocates nothing. */
export class Ladders {
  readonly all: { zone: number; speed: number }[]
  private readonly stage: Stage
  private readonly hold = { up: 0.5, down: 0.5 }

  constructor(stage: Stage) {
    const { zones, things } = stage.logic
    this.stage = stage
    this.all = zones.flatMap(({ thing }, zone) => {
      const { role } = things[thing]
      const speed = role && behaviourOf(things[thing]).climbSpeed?.(role)
      return speed ? { zone, speed } : []
    })
  }

  /** The walker's `ladder` for a body with its feet there, if it touches one. The next call overwrites it. */
  holdAt(feet: Vec3, body: Probe): { up: number; down: number } | undefined {
    const { hold } = this
    hold.down = this.speedAt(feet, body)
    if (hold.down === 0) return undefined
    // At the end of one that stops short of the top, the player stays, and does not climb off it and fall back.
    higher.copy(feet)
    higher.y += hold.down * TICK
    hold.up = this.speedAt(higher, body) > 0 ? hold.down : 0
    return hold
  }

  private speedAt(feet: Vec3, body: Probe): number {
    const { stage, all } = this
    for (let n = 0; n < all.length; n++) {
      const { thing } = stage.logic.zones[all[n].zone]
      if (stage.present[thing] === 0) continue
      body.standAt(feet)
      stage.motions[thing]?.toLocal(body.start)
      stage.motions[thing]?.turnToLocal(body.axis)
      if (stage.zones[all[n].zone].meets(body)) return all[n].speed
    }
    return 0
  }
}
