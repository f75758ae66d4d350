import type { Thing } from '../baked.ts'
import { flip, SOLID, type Behaviour } from './behaviour.ts'

/** Of a light or sound whose object has no on and off of its own. */
export const lamp: Behaviour<Thing, { on: boolean }> = {
  traits: SOLID,
  start: () => ({ on: true }),
  turn: flip,
}
