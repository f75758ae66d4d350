import { flip, type Behaviour } from './behaviour.ts'

/** Of a light or sound whose object has no on and off of its own. */
export const lamp: Behaviour = {
  startsOn: () => true,
  turn: flip,
}
