import { fromPose, toPose, transformVector, type Transform } from '../../geometry/transform.ts'
import { distance, fromTriple, toTriple, type Triple } from '../../geometry/vec3.ts'
import { ticksIn } from '../ticks.ts'
import { wayToGo } from '../tracks.ts'
import { SOLID, USED, type Behaviour, type Game, type ThingWith, type Way } from './behaviour.ts'

type Lift = ThingWith<'lift'>

/** One that always moves is on while it runs. Any other is on when sent from stop 0, and turning it on sends it to the last. */
export const lift: Behaviour<Lift, { on: boolean }> = {
  traits: { ...SOLID, events: { arrive: 'reaches a stop', ...USED }, changes: true, carries: true },
  start: ({ role }) => ({ on: role.moves === 'always' }),
  turn(game, thing, own, on) {
    if (thing.role.moves === 'always') own.on = on
    else send(game, thing, own, on ? thing.role.stops.length : 0)
  },
  motion: {
    way: liftWay,
    start: (thing) => ({ wait: pauseOf(thing) }),
    send,
    cycles: ({ role }, own) => role.moves === 'always' && own.on,
    arrive(game, thing, mover) {
      mover.wait = pauseOf(thing)
      game.signal({ when: 'arrive', from: thing.id, stop: mover.stop })
    },
  },
  prompt: (game, thing) => (answersHand(game, thing) ? 'Start the lift' : undefined),
  describeUse: (_, { id }) => `start ${id}`,
  use(game, thing, own) {
    if (answersHand(game, thing)) send(game, thing, own)
  },
}

function pauseOf({ role }: Lift): number {
  return role.moves === 'always' ? Math.max(1, ticksIn(role.pause)) : 0
}

function answersHand({ logic, state }: Game, { role, track }: Lift): boolean {
  return (
    role.moves === 'when-used' &&
    track !== undefined &&
    wayToGo(logic.tracks[track], state.movers[track]) === 0
  )
}

function send(game: Game, { role, track }: Lift, own: { on: boolean }, stop?: number): void {
  if (track === undefined) return
  const mover = game.state.movers[track]
  const to = Math.min(stop ?? (mover.stop + 1) % (role.stops.length + 1), role.stops.length)
  mover.stop = to
  mover.wait = 0
  if (role.moves !== 'always') own.on = to > 0
}

function liftWay({ stops: own, speed }: Lift['role'], transform: Transform): Way {
  const { rotation, scale } = toPose(transform)
  const axes = fromPose({ rotation, scale: [Math.sign(scale[0]), 1, 1] })
  const offsets: Triple[] = [
    [0, 0, 0],
    ...own.map((stop) => toTriple(transformVector(axes, fromTriple(stop)))),
  ]
  const stops = [0]
  offsets.forEach((offset, stop) => {
    const length = distance(fromTriple(offset), fromTriple(offsets[(stop + 1) % offsets.length]))
    stops.push(stops[stop] + Math.max(1, ticksIn(length / speed)))
  })
  return {
    stops: stops.slice(0, -1),
    lap: offsets.length > 2 ? stops[offsets.length] : 0,
    path: { type: 'slide', offsets },
  }
}
