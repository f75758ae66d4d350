import type { CrossSection, ManifoldToplevel } from 'manifold-3d'
import { encloses, signedArea, type Point2 } from '../geometry/polygon.ts'
import { apart, holds, rectangleRound, type Line, type Region } from './plan.ts'

/** In metres. Hairline cracks between pieces are closed, and corners this nearly in line are dropped. */
const HAIR = 0.004

/** Operations on flat areas, by Manifold. */
export class Regions {
  private readonly modeller: ManifoldToplevel

  constructor(modeller: ManifoldToplevel) {
    this.modeller = modeller
  }

  /** All that the loops wind round the positive way. */
  unite(loops: Line[]): Region {
    if (loops.length === 0) return []
    const whole = new this.modeller.CrossSection(loops, 'Positive')
    const grown = whole.offset(HAIR, 'Miter')
    const simple = grown.simplify(HAIR)
    whole.delete()
    grown.delete()
    return take(simple)
  }

  /** Fills in between lines that run less than `gap` apart, as the two faces of a wall do. */
  fillBetween(lines: Line[], gap: number): Region {
    const strips = lines.flatMap((line) => line.slice(1).map((to, at) => strip(line[at], to)))
    // The last two steps take away the strips themselves, where nothing was filled.
    return this.offset(strips, [gap / 2, -gap / 2 - 2 * HAIR, 2 * HAIR])
  }

  /** Grows it by each distance in turn, or shrinks it by one that is negative. */
  offset(region: Region, distances: number[]): Region {
    if (region.length === 0) return []
    let section = new this.modeller.CrossSection(region, 'Positive')
    for (const by of distances) {
      const next = section.offset(by, 'Miter')
      section.delete()
      section = next
    }
    return take(section)
  }

  hull(points: Point2[]): Line {
    return take(this.modeller.CrossSection.hull([[points]])).at(0) ?? []
  }
}

function strip(a: Point2, b: Point2): Line {
  const [x, z] = [0, 1].map((axis) => ((b[axis] - a[axis]) * HAIR) / (apart(a, b) || 1))
  return [
    [a[0] + z - x, a[1] - x - z],
    [b[0] + z + x, b[1] - x + z],
    [b[0] - z + x, b[1] + x + z],
    [a[0] - z - x, a[1] + x - z],
  ]
}

function take(section: CrossSection): Region {
  const region = section.toPolygons()
  section.delete()
  return region
}

export function covers(region: Region, point: Point2): boolean {
  return region.filter((loop) => encloses(loop, point)).length % 2 === 1
}

/**
 * Its connected pieces of at least some area, each with its holes, and last all the rest together.
 * Manifold's own `decompose` overflows its stack on some thousands of pieces.
 */
export function split(region: Region, least: number): Region[] {
  const loops = region.map((loop) => ({ loop, area: signedArea(loop) }))
  const large = loops
    .filter(({ area }) => area >= least)
    .sort((a, b) => a.area - b.area)
    .map(({ loop, area }) => ({ piece: [loop], area, box: rectangleRound(loop) }))
  const rest: Region = []
  for (const { loop, area } of loops.filter((each) => each.area < least)) {
    const [corner] = loop
    const round =
      area < 0
        ? large.find(
            (other) => other.area > -area && holds(other.box, corner) && encloses(other.piece[0], corner),
          )
        : undefined
    ;(round?.piece ?? rest).push(loop)
  }
  return [...large.map(({ piece }) => piece), rest]
}
