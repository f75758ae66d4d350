import { centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import { determinant, transformPoint, transformVector, type Transform } from '../../geometry/transform.ts'
import { distance, normalize, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Track } from '../baked.ts'
import { ticksIn } from '../ticks.ts'
import { flip, SOLID, USED, type Behaviour, type Game, type ThingWith } from './behaviour.ts'

type Door = ThingWith<'door'>

interface DoorState {
  on: boolean
  unlocked: boolean
}

export const door: Behaviour<Door, DoorState> = {
  traits: { ...SOLID, events: { on: 'opens', off: 'closes', ...USED }, changes: true, bars: true },
  simulation: ({ reopens }) => (reopens ? 2 : 1),
  start: ({ role }) => ({ on: role.open, unlocked: false }),
  turn: swing,
  motion: {
    way: (role, transform, bounds) => ({
      stops: [0, Math.max(1, ticksIn(role.duration))],
      lap: 0,
      path: doorPath(role, transform, bounds),
    }),
    start: ({ role }) => ({ stop: role.open ? 1 : 0 }),
    feels: ({ role }) => role.reopens === true,
    meet(game, thing, own) {
      if (own.on || thing.track === undefined) return
      const mover = game.state.movers[thing.track]
      if (mover.place === 0) return
      // It takes back the step that met the player, which could crush one who stands against the frame.
      mover.place = Math.min(mover.place + 1, game.logic.tracks[thing.track].stops[1])
      swing(game, thing, own, true)
    },
  },
  isLock: ({ role }) => !role.open && (Boolean(role.needs) || !role.byHand),
  wants: (thing, own) => (own.on ? undefined : keyOf(thing, own)),
  prompt(game, thing, own) {
    const { byHand, closes } = thing.role
    if (!byHand) return undefined
    if (own.on) return closes ? 'Close' : undefined
    const key = keyOf(thing, own)
    if (!key) return 'Open'
    return game.count(key) > 0 ? `Unlock with ${game.nameOf(key)}` : 'Locked'
  },
  describeUse(game, thing, own) {
    const key = keyOf(thing, own)
    if (own.on) return `close ${thing.id}`
    return key ? `open ${thing.id} with ${game.nameOf(key)}` : `open ${thing.id}`
  },
  use(game, thing, own) {
    const { byHand, closes, consumes } = thing.role
    if (!byHand) return
    if (own.on) return swing(game, thing, own, !closes)
    const key = keyOf(thing, own)
    if (key) {
      if (game.count(key) === 0) return game.notice(`It is locked. It needs: ${game.nameOf(key)}.`)
      if (consumes) game.take(key)
      own.unlocked = true
    }
    swing(game, thing, own, true)
  },
}

/** Once unlocked, it needs none. */
function keyOf({ role }: Door, own: DoorState): string | undefined {
  return role.needs && !own.unlocked ? role.needs : undefined
}

function swing(game: Game, thing: Door, own: DoorState, open: boolean): void {
  if (thing.track !== undefined) game.state.movers[thing.track].stop = open ? 1 : 0
  flip(game, thing, own, open)
}

function doorPath({ motion, angle }: Door['role'], transform: Transform, bounds: Bounds): Track['path'] {
  const [x, y, z] = sizeOf(bounds)
  // Its width runs along X, unless it was made side-on.
  const sideOn =
    distance(transformVector(transform, vec3(0, 0, z)), vec3()) >
    distance(transformVector(transform, vec3(x, 0, 0)), vec3())
  const across = (share: number): Vec3 => (sideOn ? vec3(0, 0, -z * share) : vec3(x * share, 0, 0))
  const side = motion.endsWith('left') ? -1 : 1
  if (motion.startsWith('hinge')) {
    const [middle, edge] = [centreOf(bounds), across(side / 2)]
    return {
      type: 'hinge',
      pivot: toTriple(transformPoint(transform, vec3(middle[0] + edge.x, middle[1], middle[2] + edge.z))),
      axis: toTriple(normalize(transform.y)),
      // Either way, a positive angle opens it towards its own -Z.
      angle: -side * angle * Math.sign(determinant(transform)),
    }
  }
  const way = motion === 'slide-up' ? vec3(0, y, 0) : motion === 'slide-down' ? vec3(0, -y, 0) : across(side)
  return { type: 'slide', offsets: [[0, 0, 0], toTriple(transformVector(transform, way))] }
}
