import type { FullRole } from '../schema/roles.ts'
import { facesOf, inkOn, type Blank, type Outfit } from './parts.ts'

export function signOutfit(
  { size: [width, height, depth], colour }: Blank,
  { text, textColor }: Extract<FullRole, { type: 'sign' }>,
): Outfit {
  const margins = Math.min(width, height) * 0.16
  const board = { text, colour: textColor ?? inkOn(colour), width: width - margins, height: height - margins }
  return { parts: [], letterings: text.trim() ? facesOf(depth).map((at) => ({ ...board, at })) : [] }
}
