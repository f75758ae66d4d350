import { centreOf, sizeOf, transformBounds } from '../../geometry/bounds.ts'
import { fromTriple, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { motionOf, type Arrangement } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import { EdgeLists } from './edge-lists.ts'
import { tryToEscape } from './escapes.ts'
import type { Explorer } from './explorer.ts'
import { isNear, rangeOf, ridesOn } from './fixtures.ts'
import type { Access, Edge, Ground, Place, Region, Site, Trip } from './ground.ts'
import { Islands, type Changeable } from './islands.ts'
import { Layouts, type Layout } from './layouts.ts'
import type { MoveMaker } from './move-maker.ts'
import { GraphRegion, Regions } from './regions.ts'
import { Rides } from './rides.ts'
import { Routes, type RouteRules } from './routes.ts'
import { Sites } from './sites.ts'
import { Survey } from './survey.ts'
import { TimedFlood, type Phase, type Visit } from './timed-flood.ts'

/** An island of fewer places is a doorstep or the lip of a ledge. */
const WORTH_THE_NAME = 6

/** The ground of a real level, found by simulating moves as they are asked for. Nothing outside this folder sees its graph. */
export class ExploredGround implements Ground {
  readonly survey: Survey
  private readonly explorer: Explorer
  private readonly layouts: Layouts
  private readonly rides: Rides
  private readonly sites: Sites
  private readonly lists: EdgeLists
  private regions: Regions

  constructor(explorer: Explorer) {
    this.explorer = explorer
    this.survey = new Survey(explorer)
    this.layouts = new Layouts(explorer.body.stage.logic, explorer.body.fixtures)
    this.rides = new Rides(explorer)
    this.lists = new EdgeLists(explorer)
    this.sites = new Sites(explorer)
    this.regions = new Regions(explorer, new Islands(explorer, { fixed: [], zones: [] }))
  }

  /** For rehearsing a move from wherever a real game has the player. */
  get moveMaker(): MoveMaker {
    return this.explorer.expander.maker
  }

  /** Begins a search. Regions are worked out afresh, and no move is simulated again. */
  reset(changeable: Changeable): void {
    const { explorer, regions } = this
    if (JSON.stringify(changeable) === JSON.stringify(regions.islands.changeable)) return regions.forget()
    this.regions = new Regions(explorer, new Islands(explorer, changeable))
  }

  /** For when a finer attempt has added moves. */
  forgetRegions(): void {
    this.regions.forget()
  }

  layoutOf(arrangement: Arrangement): Layout {
    return this.layouts.of(arrangement)
  }

  regionAt(place: Place, layout: Layout, access: Access): Promise<Region> {
    return this.regions.at(place, layout, access)
  }

  placesIn(region: Region, which: 'each island' | 'all'): Place[] {
    const { islands } = this.regions
    const members = (region as GraphRegion).islands().sort((a, b) => islands.sizeOf(b) - islands.sizeOf(a))
    return which === 'all' ? members.flatMap((island) => islands.nodesOn(island)) : members
  }

  /** Each by the place that stands for it. */
  islandsIn(regions: Iterable<Region>): Place[] {
    return GraphRegion.islandsIn([...regions] as GraphRegion[])
  }

  /** The place that stands for its island. */
  islandAt(place: Place): Place {
    return this.regions.islands.of(place)
  }

  sizeOf(island: Place): number {
    return this.regions.islands.sizeOf(island)
  }

  placesOn(island: Place): Place[] {
    return this.regions.islands.nodesOn(island)
  }

  sitesIn(region: Region, thing: Thing, which: 'best' | 'each island' | 'all'): Site[] {
    const { sites } = region as GraphRegion
    const key = `${which} ${thing.number}`
    const found = sites.get(key) ?? this.findSites(region, thing, which)
    sites.set(key, found)
    return found
  }

  private findSites(region: Region, thing: Thing, which: 'best' | 'each island' | 'all'): Site[] {
    // A region that is far from the thing is by far the commonest case.
    if (which !== 'best' && this.sitesIn(region, thing, 'best').length === 0) return []
    const { islands } = this.regions
    if (which === 'best') return this.sites.best(thing, region.layout, (place) => region.has(place))
    const groupOf = (place: Place): number => (which === 'all' ? place : islands.of(place))
    const sites = this.sites.of(thing, region.layout, (place) =>
      region.has(place) ? groupOf(place) : undefined,
    )
    const rankOf = ({ place, jump }: Site): number => (jump ? 0 : islands.sizeOf(islands.of(place)))
    return which === 'each island' ? sites.sort((a, b) => rankOf(b) - rankOf(a)) : sites
  }

  sitesAmong(
    thing: Thing,
    layout: Layout,
    isThere: (place: Place) => boolean,
    which: 'best' | 'all',
  ): Site[] {
    if (which === 'best') return this.sites.best(thing, layout, isThere)
    return this.sites.of(thing, layout, (place) => (isThere(place) ? place : undefined))
  }

  /** How much further from the thing the player could stand, and still reach it. */
  spareReach(thing: Thing, layout: Layout, place: Place): number {
    return this.sites.spareReach(thing, layout, place)
  }

  /** Those that could hide it from the player. */
  fixturesNear(thing: Thing): number[] {
    return this.sites.fixturesNear(thing)
  }

  floorBeside(region: Region): Promise<Region | undefined> {
    return this.regions.floorBeside(region as GraphRegion)
  }

  covers(region: Region, smaller: Region): boolean {
    if (region === smaller) return true
    const { islands } = this.regions
    const isKept = (island: Place): boolean => islands.sizeOf(island) < WORTH_THE_NAME || region.has(island)
    return region.has(smaller.main) && (smaller as GraphRegion).islands().every(isKept)
  }

  /** Within this distance of anywhere that the thing goes, seen from above. */
  placesNear(thing: Thing, distance: number): Place[] {
    const bounds = rangeOf(this.explorer.body.stage.logic, thing, thing.bounds)
    const [width, , depth] = sizeOf(bounds)
    const middle = fromTriple(centreOf(bounds))
    return this.survey.placesAround(middle, Math.max(width, depth) / 2 + distance).filter((place) => {
      const { x, z } = this.feetAt(place)
      return Math.abs(x - middle.x) <= width / 2 + distance && Math.abs(z - middle.z) <= depth / 2 + distance
    })
  }

  /** Whether the player has been seen to stand on it, or on what it carries. */
  bearsPlayer(thing: Thing): boolean {
    const { survey } = this
    return this.placesNear(thing, survey.gauge.radius).some((place) => {
      const carrier = survey.carrierAt(place)
      return carrier !== undefined && ridesOn(this.explorer.body.stage.logic, carrier, (one) => one === thing)
    })
  }

  /** Whether, where this layout has it, it takes up room in which the player has been seen to stand. */
  obstructs(thing: Thing, { arrangement }: Layout): boolean {
    const { radius, height } = this.survey.gauge
    const bounds = transformBounds(motionOf(this.explorer.body.stage.logic, arrangement, thing), thing.bounds)
    return this.placesNear(thing, radius).some((place) =>
      isNear(bounds, this.feetAt(place), radius * 0.9, -radius / 2, height),
    )
  }

  feetAt(place: Place): Vec3 {
    return this.explorer.graph.feet(place)
  }

  zonesAt(place: Place): readonly number[] {
    return this.explorer.graph.zonesAt(place)
  }

  tripOf(edge: Edge): Trip {
    const { graph } = this.explorer
    const { from, to, crossing } = graph.edges
    return { from: from[edge], to: to[edge], zones: graph.stepsOf(crossing[edge]) }
  }

  /** The same for edges that do the same to the puzzle. */
  kindOf(edge: Edge): string {
    const { crossing, to } = this.explorer.graph.edges
    return `${this.regions.islands.kindOf(crossing[edge])} ${Math.min(0, to[edge])}`
  }

  /** Whether going in or out of the zone can have any effect. */
  isLive(zone: number): boolean {
    return this.regions.islands.changeable.zones[zone]
  }

  arrive(position: Readonly<Triple>, layout: Layout): Edge {
    return this.rides.arrive(position, layout)
  }

  /** From a real game's body, in these zones, to the nearest place. */
  settle(body: readonly number[], inside: readonly number[], layout: Layout): Edge {
    return this.rides.settle(body, inside, layout)
  }

  ride(place: Place, before: Layout, after: Layout): Edge {
    return this.rides.ride(place, before, after)
  }

  /** The fixtures that differ between two layouts, and might touch a player at this place on their way. */
  changesNear(place: Place, before: Layout, after: Layout): number[] {
    return this.rides.changesNear(place, before, after)
  }

  floodInTime(starts: Visit[], layout: Layout, phases: Phase[], pace?: number): TimedFlood {
    const { explorer, rides, regions, lists } = this
    return new TimedFlood(
      { explorer, rides, lists, islands: regions.islands },
      starts,
      [layout, phases],
      pace,
    )
  }

  routesFrom(
    place: Place,
    { layout, access }: Pick<Region, 'layout' | 'access'>,
    rules: RouteRules = {},
  ): Routes {
    return new Routes(this.explorer.graph, place, [layout, this.regions.passageOf(access)], rules)
  }

  /** True if the region turned out to lead somewhere new. `effort` is one of `EFFORT`. */
  tryToEscape(region: Region, effort: number, most: number): Promise<boolean> {
    return tryToEscape(
      { explorer: this.explorer, islands: this.regions.islands },
      region as GraphRegion,
      effort,
      most,
    )
  }
}
