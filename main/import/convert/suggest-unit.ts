import { sizeOf, type Bounds } from '../../../core/geometry/bounds.ts'
import { METRES_PER_UNIT, type AssetInfo } from '../../../core/level/asset.ts'

const UNIT_NAMES = { m: 'metres', cm: 'centimetres', mm: 'millimetres' } as const

/** In metres. A landscape may be far wider than `widest`, but is then flat; nothing walkable is this tall. */
const UNLIKELY = { widest: 5000, tallest: 500, smallest: 0.02 }
/** With no declared unit, these are more likely a house in centimetres and a prop than a county and a tower. */
const UNLIKELY_UNDECLARED = { widest: 1000, tallest: 60 }

/** Another unit for a mesh whose size is unlikely, if one would make it likely. */
export function suggestUnit(bounds: Bounds, reading: AssetInfo['reading']): AssetInfo['suggestion'] {
  const [width, height, depth] = sizeOf(bounds)
  const longest = Math.max(width, height, depth)
  const { widest, tallest } = reading.unitDeclared ? UNLIKELY : UNLIKELY_UNDECLARED
  const isLikely = (by: number): boolean =>
    longest * by >= UNLIKELY.smallest &&
    longest * by <= widest &&
    (height * by <= tallest || (height * by <= UNLIKELY.tallest && height < longest / 5))
  if (isLikely(1)) return undefined
  for (const unit of ['m', 'cm', 'mm'] as const) {
    const by = METRES_PER_UNIT[unit] / reading.metresPerUnit
    if (!isLikely(by)) continue
    const [now, then] = [longest, longest * by].map((size) =>
      Number(size.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 }),
    )
    return {
      unit,
      reason: `It measures ${now} m at its longest. In ${UNIT_NAMES[unit]} that would be ${then} m.`,
    }
  }
  return undefined
}
