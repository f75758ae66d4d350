import { sizeOf } from '../../geometry/bounds.ts'
import { IDENTITY } from '../../geometry/transform.ts'
import { vec3 } from '../../geometry/vec3.ts'
import { flip, SOLID, type Behaviour, type Game, type ThingWith } from './behaviour.ts'

type Plate = ThingWith<'plate'>

interface PlateState {
  on: boolean
  /** An item lies on it. */
  loaded: boolean
  /** The player stands on it. */
  occupied: boolean
  /** A crate is on it. */
  weighted: boolean
}

/** How far it is drawn sunk when pressed, in metres. */
const PRESS = 0.04

export const plate: Behaviour<Plate, PlateState> = {
  traits: {
    ...SOLID,
    events: { on: 'is pressed', off: 'is released' },
    alsoTells: ['enter', 'leave'],
    sought: true,
  },
  start: () => ({ on: false, loaded: false, occupied: false, weighted: false }),
  turn: flip,
  feelsFeet: ({ byPlayer }) => byPlayer,
  enter: (game, thing, own) => weigh(game, thing, own, 'occupied', true),
  leave: (game, thing, own) => weigh(game, thing, own, 'occupied', false),
  feelsCrates: ({ byCrate = true }) => byCrate,
  bear(game, thing, own, hasCrate) {
    if (own.weighted !== hasCrate) weigh(game, thing, own, 'weighted', hasCrate)
  },
  wants: ({ role }, { loaded }) => (loaded ? undefined : role.takes),
  prompt(game, { role: { takes } }, own) {
    if (!takes) return undefined
    if (own.loaded) return `Take ${game.nameOf(takes)}`
    return game.count(takes) > 0 ? `Put down ${game.nameOf(takes)}` : undefined
  },
  describeUse(game, { id, role: { takes } }, { loaded }) {
    if (!takes) return `use ${id}`
    return loaded ? `take ${game.nameOf(takes)} off ${id}` : `put ${game.nameOf(takes)} on ${id}`
  },
  use(game, thing, own) {
    const { takes } = thing.role
    if (!takes || (!own.loaded && game.count(takes) === 0)) return
    if (own.loaded) game.give(takes)
    else game.take(takes)
    weigh(game, thing, own, 'loaded', !own.loaded)
  },
  gesture: ({ bounds }, { on }) =>
    on ? { ...IDENTITY, origin: vec3(0, -Math.min(PRESS, sizeOf(bounds)[1] / 3), 0) } : undefined,
  holds: ({ role }, { loaded }) => (loaded ? role.takes : undefined),
}

function weigh(
  game: Game,
  thing: Plate,
  own: PlateState,
  weight: Exclude<keyof PlateState, 'on'>,
  on: boolean,
): void {
  own[weight] = on
  flip(game, thing, own, own.occupied || own.loaded || own.weighted)
}
