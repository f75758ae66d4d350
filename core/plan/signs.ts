import type { RoleType } from '../level/schema/roles.ts'
import type { Hue } from './palette.ts'

/** How a role is shown on a plan. */
export interface Sign {
  /** What the legend calls it. */
  title: string
  drawn: 'outline' | 'leaf' | 'platform' | 'rungs' | 'glass' | 'nothing'
  hue: Hue
  named: boolean
  /** Path data for the mark in its badge, within 4 of the origin. With none, it has no badge. */
  glyph?: string
}

const ring = (radius: number, x = 0, y = 0): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`

function badge(title: string, hue: Hue, glyph: string, named = true): Sign {
  return { title, drawn: 'outline', hue, named, glyph }
}

export const LOCK = 'M-3-.5h6v4h-6zM-1.8-.5v-1.6a1.8 1.8 0 0 1 3.6 0v1.6'
export const LIGHT = `${ring(3.5)}M-2.5-2.5l5 5M-2.5 2.5l5-5`

export const SIGNS: Record<RoleType, Sign> = {
  spawn: badge('Spawn', 'spawn', `${ring(1.4, 0, -2)}M-3 3.4a3 3 0 0 1 6 0`),
  goal: badge('Goal', 'goal', 'M-2.5 4v-8l6 2.3-6 2.3'),
  safe: badge('Safe volume', 'safe', 'M0-4l3.3 1.3v2.4q0 3-3.3 4.3q-3.3-1.3-3.3-4.3v-2.4z', false),
  hazard: badge('Hazard', 'hazard', 'M1-4l-3.5 4.6h5l-3.5 3.6'),
  trigger: badge('Trigger', 'trigger', `${ring(3.4)}${ring(0.5)}`),
  story: badge('Line of story', 'trigger', 'M-3.5-3h7v4.8h-3.7l-2 2v-2h-1.3z', false),
  teleporter: badge('Teleporter', 'trigger', 'M-3.4-3l3 3-3 3M.6-3l3 3-3 3'),
  item: badge('Item', 'item', 'M0-4l3.4 4-3.4 4-3.4-4z'),
  switch: badge('Switch', 'control', `M-3.4 3h6.8M-.6 3l2.2-4.6${ring(1, 2, -2.5)}`),
  plate: badge('Pressure plate', 'control', 'M-3.5 3h7M0-4v4.4M-2-1.4l2 2 2-2'),
  socket: badge('Socket', 'control', 'M-3.4-2.5v5.5h6.8v-5.5M0-2.5v2.5'),
  'code-lock': badge('Code lock', 'control', 'M-1.3-3.5v7M1.3-3.5v7M-3.5-1.3h7M-3.5 1.3h7'),
  dial: badge('Dial', 'control', `${ring(3.5)}M0 0l1.8-2.4`),
  crate: badge('Crate', 'item', 'M-3-3h6v6h-6zM-3-3l6 6M3-3l-6 6'),
  note: badge('Note', 'ink', 'M-2.8-3.6h5.6v7.2h-5.6zM-1-1.2h2M-1 1.2h2'),
  sign: badge('Sign', 'ink', 'M-3.5-3.2h7v4h-7zM0 .8v3.2'),
  prop: { title: 'Prop', drawn: 'outline', hue: 'ink', named: true },
  door: { title: 'Door', drawn: 'leaf', hue: 'door', named: true },
  lift: { title: 'Lift', drawn: 'platform', hue: 'door', named: true },
  ladder: { title: 'Ladder', drawn: 'rungs', hue: 'ink', named: true },
  blocker: { title: 'Blocker', drawn: 'glass', hue: 'blocker', named: false },
  cut: { title: 'Cut', drawn: 'nothing', hue: 'ink', named: false },
}
