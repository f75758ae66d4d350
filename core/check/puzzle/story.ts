import type { ScriptFault, Stance } from '../../play/baked.ts'
import type { MoveCause } from '../../play/events.ts'
import type { Edge } from '../ground/ground.ts'
import type { Fact } from './facts.ts'
import type { Change } from './model.ts'

/** What happened on the way from one rest to the next, apart from the change of state. */
export interface Story {
  /** Each time that the player was put elsewhere, and the edge that led to it, if any. */
  journeys: readonly { cause: MoveCause; edge: Edge; to?: Stance }[]
  entered: readonly number[]
  errors: readonly ScriptFault[]
  /** Something carried, pushed or put the player where they end. */
  isCarried?: boolean
  /** A script asked where the player stands or looks, so it may do otherwise for a real one. */
  askedForPlayer?: boolean
  /** A counter that went past what was followed. */
  beyond?: Fact
  /** The player is put back again and again, and never comes to stand. */
  isLimbo?: boolean
  /** More could happen in a race than was tried. */
  isCut?: boolean
}

export const UNEVENTFUL: Story = { journeys: [], entered: [], errors: [] }

export function withChange(story: Story, { errors, askedForPlayer, beyond }: Omit<Change, 'moment'>): Story {
  if (errors.length === 0 && !askedForPlayer && beyond === undefined) return story
  return {
    ...story,
    errors: [...story.errors, ...errors],
    askedForPlayer: story.askedForPlayer || askedForPlayer,
    beyond: story.beyond ?? beyond,
  }
}

/** Whether it has nothing for a finding to tell. */
export function isPlain({ journeys, errors, askedForPlayer, beyond, isLimbo, isCut }: Story): boolean {
  return (
    journeys.length === 0 &&
    errors.length === 0 &&
    !askedForPlayer &&
    beyond === undefined &&
    !isLimbo &&
    !isCut
  )
}

export function hasJourney({ journeys }: Story, cause: MoveCause): boolean {
  return journeys.some((journey) => journey.cause === cause)
}
