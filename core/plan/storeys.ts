import { isOn, type Storey } from './plan.ts'
import type { Standing } from './standing.ts'

// These are for a player of 1.8 m, and go by the level's own.
const USUAL_HEIGHT = 1.8
/** The least from one storey to the next. Daises and sunken floors between are drawn with the one below. */
const APART = 2.1
/** Through windows and doorways, and over tables. */
const CUT = 1.31
const UNDER_FLOOR = 0.45
/** How far up things count as on the highest storey. */
const TALLEST = 6

/** A height with less floor than this, in square metres or as a share of all, is only a ledge. */
const LEAST = { area: 6, share: 0.01 }
/** The share of the ground that slopes under the open sky in a landscape. */
const HILLY = 0.15
const BAND = 0.25
const MOST_STOREYS = 24

interface Band {
  height: number
  area: number
}

/** The heights with the most floor, lowest first. There is always one. The one nearest `start` is the ground floor. */
export function storeysOf(standing: Standing, playerHeight: number, start = 0): Storey[] {
  const unit = playerHeight / USUAL_HEIGHT
  const bands = bandsOf(standing, BAND * unit)
  const least = Math.max(
    LEAST.area * unit * unit,
    LEAST.share * bands.reduce((sum, { area }) => sum + area, 0),
  )
  const floors: number[] = []
  const first = bands.find(({ height }) => Math.abs(height - start) < UNDER_FLOOR * unit)
  for (const { height, area } of bands) {
    const isApart = floors.every((floor) => Math.abs(floor - height) >= APART * unit)
    if (
      isApart &&
      floors.length < MOST_STOREYS &&
      (floors.length === 0 || area >= least || height === first?.height)
    )
      floors.push(height)
  }
  if (floors.length === 0) floors.push(0)
  floors.sort((a, b) => a - b)

  const cuts = floors.map((floor, at) => {
    const limit = Math.min(floor + APART * unit, (floors.at(at + 1) ?? Infinity) - (APART * unit) / 2)
    // A raised floor is to be seen, and not cut as if it were a wall.
    const raised = bands
      .filter(({ height, area }) => area >= least && height < limit)
      .map(({ height }) => height)
    return Math.max(floor + CUT * unit, ...raised.map((height) => height + 0.11 * unit))
  })
  // Each plan of a landscape has all the ground below it, and the highest is a map of the whole.
  const last = floors.length - 1
  const used = standing.spots.filter((spot) => spot.used)
  const hills = used.filter(({ level, covered }) => !covered && !level)
  const isLandscape = hills.length > HILLY * used.length
  if (isLandscape) cuts[last] = hills.reduce((cut, { y }) => Math.max(cut, y + 0.11 * unit), cuts[last])
  const ground = Math.max(
    0,
    floors.findLastIndex((floor) => floor - UNDER_FLOOR * unit <= start),
  )
  const bottomOf = (at: number): number => Math.max(cuts[at - 1], floors[at] - UNDER_FLOOR * unit)
  return floors.map((floor, at) => ({
    name: nameOf(at - ground),
    floor,
    cut: cuts[at],
    bottom: at === 0 ? -Infinity : bottomOf(at),
    top: at + 1 < floors.length ? bottomOf(at + 1) : Infinity,
    depth: at === 0 || isLandscape ? -Infinity : cuts[at - 1],
  }))
}

/** The one that a height is on or, with none given, the ground floor. */
export function storeyFor(storeys: Storey[], height?: number): Storey {
  const isWanted = (storey: Storey): boolean =>
    height === undefined ? storey.name === nameOf(0) : isOn(storey, height)
  return storeys.find(isWanted) ?? storeys[0]
}

/** A storey at a height of the designer's choosing, which need have no floor yet. */
export function storeyAt(floor: number, storeys: Storey[], playerHeight: number): Storey {
  const unit = playerHeight / USUAL_HEIGHT
  const same = storeys.find((storey) => Math.abs(storey.floor - floor) < BAND * unit)
  if (same) return same
  const above = storeys.find((storey) => storey.floor >= floor + APART * unit)
  const below = storeys.findLast((storey) => storey.cut < floor - UNDER_FLOOR * unit)
  return {
    name: `Floor at ${heightText(floor)}`,
    floor,
    cut: floor + CUT * unit,
    bottom: floor - UNDER_FLOOR * unit,
    top: above?.bottom ?? floor + TALLEST * unit,
    depth: below?.cut ?? -Infinity,
  }
}

/** As on a drawing: +4.00 m. */
export function heightText(height: number): string {
  const size = Math.abs(height).toFixed(2)
  return `${Number(size) === 0 ? '±' : height < 0 ? '−' : '+'}${size} m`
}

function nameOf(number: number): string {
  return number === 0 ? 'Ground floor' : number > 0 ? `Floor ${number}` : `Basement ${-number}`
}

/** Largest first. A band's height is its median, which is exactly that of a level floor. */
function bandsOf({ spots, cell }: Standing, size: number): Band[] {
  const bands = new Map<number, number[]>()
  const hasLevel = spots.some(({ used, level }) => used && level)
  for (const { y, used, level } of spots) {
    if (!used || (hasLevel && !level)) continue
    const heights = bands.get(Math.round(y / size)) ?? []
    heights.push(y)
    bands.set(Math.round(y / size), heights)
  }
  return [...bands.values()]
    .map((heights) => ({
      height: Math.round(heights.sort((a, b) => a - b)[heights.length >> 1] * 1000) / 1000 + 0,
      area: heights.length * cell * cell,
    }))
    .sort((a, b) => b.area - a.area || a.height - b.height)
}
