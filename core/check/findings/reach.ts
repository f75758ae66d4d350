import { centreOf, sizeOf } from '../../geometry/bounds.ts'
import { fromTriple } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import { rangeOf } from '../ground/fixtures.ts'
import type { Region } from '../ground/ground.ts'
import type { Situation } from '../puzzle/situations.ts'
import type { Results } from './results.ts'

/** What the player gets to: the things that come within their reach, and the zones that they enter. */
export class Reach {
  private readonly results: Results
  private readonly zones = new Map<number, Situation | undefined>()
  private readonly things = new Map<Thing, Situation | undefined>()
  /** The first situation in each region. */
  private readonly firsts = new Map<Region, Situation>()

  constructor(results: Results) {
    const { root, situations } = results.search
    this.results = results
    for (const from of situations) if (!this.firsts.has(from.region)) this.firsts.set(from.region, from)
    const ways = [root, ...situations].flatMap((from) => from.ways)
    const entering = results.waysWhere(({ story }) => story.entered.length > 0)
    // What is got to at rest tells better what led there than a race that ends in it.
    for (const { from, story } of [
      ...entering.filter(({ run }) => !run),
      ...entering.filter(({ run }) => run),
    ])
      for (const zone of story.entered) if (!this.zones.has(zone)) this.zones.set(zone, from)
    for (const { from, doing } of ways)
      if (doing.cause?.thing && !this.things.has(doing.cause.thing)) this.things.set(doing.cause.thing, from)
  }

  /** The first situation in which the player can use the thing, or enter it. */
  firstBy(thing: Thing): Situation | undefined {
    const { logic, search } = this.results
    if (!this.things.has(thing)) {
      const isUsable = search.parts.model.knowledge.causes.acts.some((act) => act.thing === thing)
      const entered = logic.zones.flatMap(
        (zone, number) => (zone.thing === thing.number && this.firstIn(number)) || [],
      )
      this.things.set(thing, entered.at(0) ?? (isUsable ? this.findSite(thing) : undefined))
    }
    return this.things.get(thing)
  }

  firstIn(zone: number): Situation | undefined {
    if (!this.zones.has(zone)) this.zones.set(zone, this.findEntry(zone))
    return this.zones.get(zone)
  }

  /** In any situation. */
  appears(thing: Thing): boolean {
    return this.results.search.situations.some((situation) => this.isThere(thing, situation))
  }

  private isThere(thing: Thing, { state }: Situation): boolean {
    const { states, model } = this.results.search.parts
    return model.facts.poseFactsOf(thing).every((fact) => states.valueIn(state, fact) !== true)
  }

  private findSite(thing: Thing): Situation | undefined {
    const { search, ground, races } = this.results
    const tried = new Set<Region>()
    const there = search.situations.filter(
      (one) => this.isThere(thing, one) && tried.size < tried.add(one.region).size,
    )
    const inRace = ({ region }: Situation): boolean =>
      ground.sitesAmong(thing, region.layout, (place) => races?.visited.has(place) === true, 'best').length >
      0
    return (
      there.find(({ region }) => ground.sitesIn(region, thing, 'best').length > 0) ??
      there.slice(0, 8).find(inRace)
    )
  }

  /** A zone that changes nothing is on no way, so the moves round it are looked through. */
  private findEntry(zone: number): Situation | undefined {
    const { logic, survey, ground, islands, races, game, search } = this.results
    const thing = logic.things[logic.zones[zone].thing]
    const bounds = rangeOf(logic, thing, game.stage.zones[zone].region.toBounds())
    const [width, , depth] = sizeOf(bounds)
    const { spacing, jumpRange } = survey.gauge
    for (const distance of [2 * spacing, 4 * jumpRange + 8 * spacing]) {
      for (const place of survey.placesAround(
        fromTriple(centreOf(bounds)),
        Math.max(width, depth) / 2 + distance,
      )) {
        if (!islands.has(ground.islandAt(place)) && !races?.visited.has(place)) continue
        const edge = survey
          .edgesFrom(place)
          .find(
            (one) => survey.crossesZones(one) && ground.tripOf(one).zones.some((now) => now.includes(zone)),
          )
        if (edge === undefined && !survey.zonesAt(place).includes(zone)) continue
        const canMake = ({ region }: Situation): boolean =>
          region.has(place) && (edge === undefined || region.layout.meets(survey.conditionOf(edge)))
        const first =
          [...this.firsts.values()].find(canMake) ??
          (races?.visited.has(place) ? search.situations[0] : undefined)
        if (first) return first
      }
    }
    return undefined
  }
}
