import { Flag, Hourglass, MessageSquare, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { MarkKind } from '../../../../core/playtest/marks.ts'
import { COLOURS } from '../../../scene/colours.ts'

export const MARK_KINDS: Record<MarkKind, { label: string; icon: LucideIcon; colour: string }> = {
  remark: { label: 'Remark', icon: MessageSquare, colour: COLOURS.remark },
  'gave-up': { label: 'Gave up', icon: Flag, colour: COLOURS.gaveUp },
  stalled: { label: 'Stalled', icon: Hourglass, colour: COLOURS.stalled },
  fell: { label: 'Fell', icon: TriangleAlert, colour: COLOURS.hazard },
}

/** A player goes by the name of their file. */
export function playerName(file: string): string {
  return file.replace(/(\.playtest)?\.json$/i, '')
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}
