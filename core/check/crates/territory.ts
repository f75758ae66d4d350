import { toTriple, type Vec3 } from '../../geometry/vec3.ts'
import { cratesOf, type Crate } from '../../play/crates/crate.ts'
import { StrongComponents } from '../components.ts'
import type { Results } from '../findings/results.ts'
import type { Place, Region } from '../ground/ground.ts'
import { lengthOf } from '../ground/heading.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import { isCrateAct } from './acts.ts'
import { spotsOf } from './spots.ts'

/** An island of fewer places is a doorstep or the top of a crate, unless its region has no better. */
const ROOMY = 8
const LEAST_REGION = 12

/** Situations that lead to each other with no crate touched. Each set of floors is a bit for each. */
interface Range {
  floors: bigint
  /** With those that walking leads on to. */
  onward: bigint
}

/** What a search shows of where crates can be taken. A floor is a roomy island. */
export class Territory {
  /** In the order in which the player gets to them. */
  readonly floors: Place[] = []
  /** By island, the first region in which the player is there with a crate in hand. */
  readonly carried = new Map<Place, Region>()
  /** Those that the player can pick up. */
  readonly crates: Crate[]

  private readonly results: Results
  private readonly bits = new Map<Place, bigint>()
  private readonly floorsAt = new Map<string, Place | undefined>()
  private readonly ranges: Range[] = []
  /** By the floors of a range, those of the ranges that can come straight after. */
  private readonly next = new Map<bigint, Set<bigint>>()
  private knownYards?: Map<Place, Place>

  constructor(results: Results) {
    const { search, ground, logic } = results
    const { states, model } = search.parts
    const { situations } = search
    this.results = results
    const floors = new Map<Region, bigint>()
    const carrying = new Set<Region>()
    const hands = cratesOf(logic).map(({ number }) => model.facts.fields[number].carried)
    for (const { region, state } of situations) {
      if (!floors.has(region)) floors.set(region, this.floorsIn(region))
      if (carrying.has(region) || !hands.some((fact) => states.valueIn(state, fact))) continue
      carrying.add(region)
      for (const island of ground.islandsIn([region]))
        if (!this.carried.has(island)) this.carried.set(island, region)
    }
    const moved = new Set(
      spotsOf(logic)?.all.flatMap(({ purpose, body, crate }) =>
        purpose === 'start' && states.countOf(model.facts.fields[body.number].absent) > 1 ? crate : [],
      ),
    )
    this.crates = cratesOf(logic).filter((crate) => moved.has(crate))
    this.findRanges(situations, floors)
  }

  /** Whether the player gets to stand there. */
  isReached(feet: Vec3): boolean {
    const { survey, ground, islands } = this.results
    return this.placesBy(feet, survey.gauge.spacing).some((place) => islands.has(ground.islandAt(place)))
  }

  floorAt(feet: Vec3): Place | undefined {
    const { survey, ground } = this.results
    const key = toTriple(feet).join()
    if (!this.floorsAt.has(key)) {
      const islands = this.placesBy(feet, 4 * survey.gauge.spacing).map((place) => ground.islandAt(place))
      this.floorsAt.set(
        key,
        islands.find((island) => this.bits.has(island)),
      )
    }
    return this.floorsAt.get(key)
  }

  /** Whether the player can always get from the one floor to the other with no crate to help. */
  alwaysLeads(from: Place | undefined, to: Place | undefined): boolean {
    if (from === undefined || to === undefined) return false
    return this.ranges.every(({ floors, onward }) => !this.has(floors, from) || this.has(onward, to))
  }

  /** The floor that stands for each: a crate left there can be fetched just when one left on the floor itself could. */
  get yards(): Map<Place, Place> {
    return (this.knownYards ??= this.findYards())
  }

  private findYards(): Map<Place, Place> {
    const futures = [...this.next.keys()].map((floors) => {
      const future = new Set([floors])
      for (const one of future) for (const other of this.next.get(one) ?? []) future.add(other)
      return { floors, future: [...future] }
    })
    const serves = (yard: Place, floor: Place): boolean =>
      futures.every(
        ({ floors, future }) =>
          !this.has(floors, floor) ||
          future.every((later) => this.has(later, yard) === this.has(later, floor)),
      )
    const yards = new Map<Place, Place>()
    for (const floor of this.floors)
      if (this.carried.has(floor))
        yards.set(floor, [...new Set(yards.values())].find((yard) => serves(yard, floor)) ?? floor)
    return yards
  }

  private has(floors: bigint, floor: Place): boolean {
    return (floors & (this.bits.get(floor) ?? 0n)) !== 0n
  }

  /** On the same level, the nearest first. */
  private placesBy(feet: Vec3, within: number): Place[] {
    const { survey } = this.results
    const gapTo = (place: Place): number =>
      lengthOf(survey.feetAt(place).x - feet.x, survey.feetAt(place).z - feet.z)
    return survey
      .placesAround(feet, within)
      .filter((place) => Math.abs(survey.feetAt(place).y - feet.y) < survey.gauge.radius)
      .sort((a, b) => gapTo(a) - gapTo(b))
  }

  private floorsIn(region: Region): bigint {
    const { ground } = this.results
    const islands = ground.islandsIn([region])
    const roomy = islands.filter((island) => ground.sizeOf(island) >= ROOMY)
    if (roomy.length === 0 && islands.length >= LEAST_REGION)
      roomy.push(islands.find((island) => this.bits.has(island)) ?? ground.islandAt(region.main))
    for (const island of roomy.sort((a, b) => ground.sizeOf(b) - ground.sizeOf(a)))
      if (!this.bits.has(island)) this.bits.set(island, 1n << BigInt(this.floors.push(island)))
    return roomy.reduce((all, island) => all | (this.bits.get(island) ?? 0n), 0n)
  }

  private findRanges(situations: Situation[], floorsIn: Map<Region, bigint>): void {
    const isFree = ({ doing }: Way): boolean => !isCrateAct(this.results, doing.cause?.thing)
    const rangeOf: (Range | undefined)[] = []
    const byNumber: Situation[] = []
    for (const situation of situations) byNumber[situation.number] = situation
    // In a game, a way out may lead back in.
    const returns = this.results.search.root.ways.filter(({ doing }) => doing.entry?.isFirst === false)
    new StrongComponents().find(
      situations.map(({ number }) => number),
      (number) => byNumber[number].ways.flatMap((way) => (way.to && isFree(way) ? way.to.number : [])),
      (members) => {
        const range = { floors: 0n, onward: 0n }
        for (const number of members) {
          const { region, ways, state } = byNumber[number]
          range.floors |= floorsIn.get(region) ?? 0n
          for (const { to, doing } of ways)
            if (doing.exit && to?.state === state) range.onward |= rangeOf[to.number]?.onward ?? 0n
          rangeOf[number] = range
        }
        range.onward |= range.floors
        if (!this.ranges.some(({ floors, onward }) => floors === range.floors && onward === range.onward))
          this.ranges.push(range)
      },
    )
    for (const { number, ways } of situations) {
      const floors = rangeOf[number]?.floors ?? 0n
      const next = this.next.get(floors) ?? new Set()
      // A perch is on the way from any floor to any other, and would join them all.
      for (const { to } of ways.some(({ onward }) => onward) ? [...ways, ...returns] : ways) {
        const after = to && rangeOf[to.number]?.floors
        const beyond =
          after === 0n ? to?.ways.map((way) => way.to && rangeOf[way.to.number]?.floors) : [after]
        for (const one of beyond ?? []) if (one) next.add(one)
      }
      if (floors !== 0n) this.next.set(floors, next)
    }
  }
}
