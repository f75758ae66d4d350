import { create } from 'zustand'
import { perLevel } from '../../../document/per-level.ts'
import type { FlatMark } from './marks.ts'

/** What the tool in the hand has drawn. No action depends on it, so its many changes leave the menus alone. */
export const sketchOf = perLevel(() => create<{ marks: FlatMark[] }>(() => ({ marks: [] })))
