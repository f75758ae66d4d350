import { add, distance, fromTriple, toTriple, vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { tidyTriple } from '../../level/edits/objects.ts'
import { directionOf, IDLE } from '../../play/input.ts'
import { Recorder, type Replay } from '../../play/replay.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { shellRound } from '../../play/shell.ts'
import type { Simulation } from '../../play/simulation.ts'
import { ticksIn } from '../../play/ticks.ts'
import { error, type Finding, type Fix } from '../report.ts'

const DOWN = vec3(0, -1, 0)
const LONGEST_FALL = ticksIn(30)
/** A closed shape up to this many of the player's heights across is a solid. A larger one may be a room. */
const WIDEST_SOLID = 2
/** Free ground is looked for on this many rings, each a little wider apart than the last. */
const RINGS = 24

export const NO_SPAWN = 'The level has no spawn, so the player has nowhere to start.'

/**
 * The game is left wherever the tests took it. A large closed shape may be a room whose faces are inside
 * out, so it counts only once the level has proved to be `unwinnable`.
 */
export function findBadSpawn(game: Simulation, unwinnable = false): Finding | undefined {
  const { spawn, things, player } = game.logic
  if (!spawn) return error({ kind: 'bad-spawn', message: NO_SPAWN })
  const widest = unwinnable ? Infinity : WIDEST_SOLID * player.height
  const fault = faultAt(game, spawn.position, widest)
  if (!fault) return undefined
  const id = things.find(({ role }) => traitsOf(role).starts)?.id ?? 'spawn'
  const free = freeGroundNear(game, spawn.position, widest)
  const fixes: Fix[] = free ? [{ type: 'move', label: 'Move to free ground', id, to: free }] : []
  return error({
    kind: 'bad-spawn',
    message: `The player starts ${fault.text}.`,
    position: spawn.position,
    replay: standing(fault.ticks),
    objects: [id, ...(fault.object === undefined ? [] : [fault.object])],
    fixes,
  })
}

function faultAt(
  game: Simulation,
  position: Triple,
  widest: number,
): { text: string; object?: string; ticks: number } | undefined {
  const { walker, logic, stage } = game
  const { radius, height, stepHeight } = logic.player
  const feet = fromTriple(position)
  game.restart({ position, yaw: 0 })
  // Feet a little under the floor, or an elbow in a wall, are put right at once and do no harm.
  const [low, high] = [Math.max(radius, stepHeight + radius / 2), height - radius].map((y) =>
    add(feet, vec3(0, Math.min(y, height - radius), 0)),
  )
  const [deepest] = stage.world.overlapCapsule(low, high, radius / 2)
  const object = deepest ? logic.objectIds[deepest.object] : shellRound(stage, feet, widest)
  if (object !== undefined) return { text: `inside "${object}"`, object, ticks: 1 }
  if (walker.stuck) return { text: 'where there is no room to stand', ticks: 1 }

  for (let ticks = 1; ticks < LONGEST_FALL; ticks++) {
    const cause = game.step(IDLE).find((event) => event.type === 'moved')?.cause
    if (cause === 'fell') return { text: 'over nothing, and falls out of the world', ticks }
    if (cause === 'hazard') return { text: 'in or over a hazard', ticks }
    if (cause === 'stuck') return { text: 'where there is no room to stand', ticks }
    if (cause || walker.grounded || game.state.won || game.state.dialogue >= 0) break
  }
  return undefined
}

function standing(ticks: number): Replay {
  const recorder = new Recorder()
  recorder.add(IDLE, ticks)
  return recorder.replay()
}

/** On the nearest ring that has any, the floor nearest in height. */
function freeGroundNear(game: Simulation, from: Triple, widest: number): Triple | undefined {
  const { world } = game.stage
  const { radius, height } = game.logic.player
  const { min, max } = world.bounds
  const [x, y, z] = from.map((value, axis) => Math.max(min[axis], Math.min(max[axis], value)))
  for (let ring = 0; ring < RINGS && max[0] >= min[0]; ring++) {
    const floors: Vec3[] = []
    for (let yaw = 0; yaw < 360; yaw += ring === 0 ? 360 : 30) {
      const { x: across, z: along } = directionOf(yaw)
      const away = radius * ring * (1 + ring / 4)
      let top = vec3(x + across * away, max[1] + 1, z + along * away)
      for (let hit = world.raycast(top, DOWN); hit && floors.length < 200; hit = world.raycast(top, DOWN)) {
        floors.push(hit.point)
        top = add(hit.point, vec3(0, -0.01, 0))
      }
    }
    // A roof is no better for being near.
    const near = floors.filter((floor) => floor.y < y + height || ring > RINGS / 2)
    for (const floor of near.sort((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y))) {
      const place = tidyTriple(toTriple(floor), 3)
      if (
        isRoomy(game, floor) &&
        !faultAt(game, place, widest) &&
        distance(game.walker.position, floor) < radius
      )
        return place
    }
  }
  return undefined
}

/** With floor all round, so that the player does not start on a brink or on top of a wall. */
function isRoomy({ stage: { world }, logic: { player } }: Simulation, floor: Vec3): boolean {
  return [0, 90, 180, 270].every((yaw) => {
    const { x, z } = directionOf(yaw)
    const from = add(floor, vec3(x * player.radius * 1.5, player.height / 2, z * player.radius * 1.5))
    const hit = world.raycast(from, DOWN, player.height / 2 + player.radius * 1.5)
    return (
      hit !== undefined &&
      !world.raycast(add(floor, vec3(0, player.height / 2, 0)), vec3(x, 0, z), player.radius * 1.5)
    )
  })
}
