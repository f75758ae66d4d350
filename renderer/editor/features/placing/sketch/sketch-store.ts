import { create } from 'zustand'
import type { FlatMark } from './marks.ts'

/** What the tool in the hand has drawn. No action depends on it, so its many changes leave the menus alone. */
export const useSketch = create<{ marks: FlatMark[] }>(() => ({ marks: [] }))
