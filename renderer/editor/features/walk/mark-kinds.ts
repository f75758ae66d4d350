import { COLOURS } from '../../../scene/colours.ts'
import type { Mark } from '../../viewport/walk/recording.ts'

export const MARK_KINDS: Record<Mark['kind'], { label: string; colour: string }> = {
  fell: { label: 'Fell out', colour: COLOURS.problem },
  stuck: { label: 'Stuck, and recovered', colour: COLOURS.problem },
  hazard: { label: 'Hazard', colour: COLOURS.hazard },
  teleport: { label: 'Teleported', colour: COLOURS.trigger },
  left: { label: 'Went on to another level', colour: COLOURS.goal },
  won: { label: 'Won', colour: COLOURS.goal },
}
