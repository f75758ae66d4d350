import type { Coverage, Finding } from '../../../core/check/report.ts'
import type { Point2 } from '../../../core/geometry/polygon.ts'
import { drawPlan } from '../../../core/plan/draw.ts'
import { markup, type Markup } from '../../../core/plan/markup.ts'
import { findingsOn } from '../../../core/plan/notes.ts'
import { PRINT } from '../../../core/plan/palette.ts'
import { FONT } from '../../../core/plan/pens.ts'
import { middleOf, rectangleRound, type Plan } from '../../../core/plan/plan.ts'
import { legendOf, scaleBar } from '../../../core/plan/sheet.ts'
import { heightText } from '../../../core/plan/storeys.ts'

// In pixels.
const WIDTH = 1040
const TALLEST = 760
const PADDING = 50
const MOST_SCALE = 40

/** Each storey from the top down, with where the player can go, and the findings numbered in their order. */
export function floorPlans(plans: Plan[], coverage: Coverage, findings: Finding[]): Markup[] {
  const notes = { findings, coverage: coverage.kinds.length > 0 ? coverage : undefined }
  return plans.toReversed().map((plan) => {
    const { storey } = plan
    const { min, max } = rectangleRound([
      plan.frame.min,
      plan.frame.max,
      ...findingsOn(storey, notes).map(({ at }) => at),
    ])
    const scale = Math.min(MOST_SCALE, (WIDTH - 2 * PADDING) / (max[0] - min[0]), TALLEST / (max[1] - min[1]))
    const height = Math.ceil((max[1] - min[1]) * scale + 2 * PADDING)
    const [x, z] = middleOf({ min, max })
    const origin: Point2 = [x - WIDTH / 2 / scale, z - height / 2 / scale]
    const { svg } = drawPlan(plan, notes, {
      scale,
      origin,
      palette: PRINT,
      page: { min: [0, 0], max: [WIDTH, height] },
    })
    const legend = legendOf(plan, notes, PRINT).map(
      ({ text, mark }) =>
        markup`<span><svg viewBox="-10 -9 20 18" fill="none" aria-hidden="true">${mark([0, 0])}</svg>${text}</span>`,
    )
    const caption = `${storey.name}, at ${heightText(storey.floor)}`
    return markup`<figure><figcaption>${caption}</figcaption>
<svg role="img" aria-label="${caption}" viewBox="0 0 ${WIDTH} ${height}" font-family="${FONT}">${svg}${scaleBar([16, height - 28], scale, 140, PRINT)}</svg>
<p class="legend">${legend}</p></figure>`
  })
}
