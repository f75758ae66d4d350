import { distance, toTriple, vec3, type Triple } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { FULL_TILT, IDLE, quantiseYaw, yawTowards, type Input } from '../../play/input.ts'
import { inputsOf, madeOn, Recorder, withPlayer, type PlayerChange, type Replay } from '../../play/replay.ts'
import { createSimulation, type Simulation } from '../../play/simulation.ts'
import { TICKS_PER_SECOND } from '../../play/ticks.ts'
import { gaugeOf } from '../ground/gauge.ts'

/** Ticks for which the follower may try to catch up, before they count as held back. */
const PATIENCE = TICKS_PER_SECOND
/** How far they may trail, in the leader's strides. */
const SLACK = 2

/**
 * Another player walks in the walkthrough's steps until they are held back. The same inputs would not do:
 * a slower player would turn each corner too soon, and fail for no reason of the level's.
 */
export async function followWalkthrough(
  baked: BakedLevel,
  walkthrough: Replay,
  player: PlayerChange,
): Promise<{ replay: Replay; position: Triple }> {
  const leader = await createSimulation(baked)
  const follower = await createSimulation(withPlayer(baked, player))
  const recorder = new Recorder()
  const { speed, height } = gaugeOf(baked.logic.player)
  const slack = (SLACK * speed) / TICKS_PER_SECOND
  let position = feetOf(follower)
  const play = (input: Input): void => {
    recorder.add(input)
    follower.step(input)
  }
  const gapTo = ([x, , z]: Triple): number =>
    distance(vec3(x, follower.walker.position.y, z), follower.walker.position)
  const towards = ([x, , z]: Triple, { crouch, sprint }: Input): Input => ({
    ...IDLE,
    crouch,
    sprint,
    forward: FULL_TILT,
    yaw: quantiseYaw(yawTowards(x - feetOf(follower)[0], z - feetOf(follower)[2])),
  })

  for (const input of inputsOf(walkthrough)) {
    const before = feetOf(leader)
    const wasMoved = leader.step(input).some(({ type }) => type === 'moved')
    const target = feetOf(leader)
    play(input)
    // Whatever moved the leader lies just ahead of a follower who trails.
    const chase = (): Input =>
      wasMoved && gapTo(before) < height ? { ...input, command: undefined } : towards(target, input)
    for (let tick = 0; tick < PATIENCE && gapTo(target) > slack; tick++) play(chase())
    const isBelow = leader.walker.grounded && target[1] - feetOf(follower)[1] > height
    if (gapTo(target) > slack || isBelow) break
    if (follower.walker.grounded) position = feetOf(follower)
  }
  return { replay: madeOn(baked.logic, recorder.replay()), position }
}

function feetOf(game: Simulation): Triple {
  return toTriple(game.walker.position)
}
