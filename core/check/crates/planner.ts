import { boundsMeet } from '../../geometry/bounds.ts'
import { addScaled, distance, toTriple } from '../../geometry/vec3.ts'
import type { Crate } from '../../play/crates/crate.ts'
import { grown } from '../../play/crates/queries.ts'
import { directionOf } from '../../play/input.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import { eyeHeightOf } from '../../play/sight.ts'
import type { Results } from '../findings/results.ts'
import type { Place } from '../ground/ground.ts'
import { LOWERED } from './acts.ts'
import { byLift, inDoorway, isLift, onPlates, shutsItself } from './fittings.ts'
import { byHatch } from './hatches.ts'
import type { Sandbox } from './sandbox.ts'
import {
  areNeighbours,
  baseOfPlacing,
  boundsOfPlacing,
  restsOn,
  type Likeness,
  type Placing,
  type SpotPlan,
} from './spots.ts'
import { Steps } from './steps.ts'
import { Territory } from './territory.ts'
import { Yard, type Exposure } from './yard.ts'

/** Places of a floor at which setting a crate aside is tried. */
const MOST_TRIED = 300

/** Works out the spots at which a crate matters, from what each search has shown. */
export class Planner {
  readonly plans: SpotPlan[] = []
  /** Those that never come to rest at the start. */
  readonly restless: Crate[] = []
  private readonly sandbox: Sandbox
  private readonly likeness: Likeness
  private readonly steps: Steps
  private readonly done = new Set<string>()

  constructor(sandbox: Sandbox, likeness: Likeness) {
    this.sandbox = sandbox
    this.likeness = likeness
    this.steps = new Steps(sandbox)
    for (const [crate, placing] of sandbox.starts()) {
      if (placing) this.plans.push({ ...placing, purpose: 'start', wedges: sandbox.wedgesOf(placing) })
      else this.restless.push(crate)
    }
    for (const plan of this.plans)
      plan.isClear &&= !this.plans.some(
        (other) => other !== plan && (restsOn(other, plan) || restsOn(plan, other)),
      )
    for (const crate of new Set(likeness.shapes.values()))
      for (const [plate, placing] of onPlates(sandbox, crate)) this.add(placing, 'plate', plate.id)
  }

  /** True if the search has to be made again, with other spots. */
  learnFrom(results: Results): boolean {
    const { plans, likeness } = this
    const territory = new Territory(results)
    const { length } = plans
    const shapes = [...new Set(territory.crates.flatMap((crate) => likeness.shapes.get(crate) ?? []))]
    for (const crate of shapes) this.addFittings(results, territory, crate)
    this.addSteps(results, territory)
    for (const crate of shapes) this.addHatches(results, territory, crate)
    const isRepooled = this.addYards(results, territory, shapes)
    return plans.length > length || isRepooled
  }

  /** For where real play has set a crate down. */
  add(placing: Placing, purpose: SpotPlan['purpose'], by?: string): SpotPlan {
    const { plans, likeness } = this
    const twin = plans.find(
      (other) =>
        likeness.shapes.get(other.crate) === likeness.shapes.get(placing.crate) &&
        other.rides === placing.rides &&
        distance(baseOfPlacing(other), baseOfPlacing(placing)) < LOWERED,
    )
    const plan = twin ?? { ...placing, purpose, by, wedges: this.sandbox.wedgesOf(placing) }
    if (!twin) plans.push(plan)
    // What may be in the way of a solid crate has to be solid too.
    for (const other of placing.isClear ? [] : plans) if (areNeighbours(other, plan)) other.isClear = false
    return plan
  }

  private isNew(key: string): boolean {
    return this.done.size < this.done.add(key).size
  }

  private addFittings(results: Results, territory: Territory, crate: Crate): void {
    const { sandbox } = this
    const { ground, logic } = results
    for (const { thing: number } of logic.tracks) {
      const thing = logic.things[number]
      const name = `${crate.number} ${number}`
      if (
        !ground
          .placesNear(thing, logic.player.reach)
          .some((place) => territory.carried.has(ground.islandAt(place)))
      )
        continue
      if (isLift(thing)) {
        for (const { key, placing } of byLift(results, territory, sandbox, crate, thing))
          if (this.isNew(`${name} ${key}`)) this.add(placing, placing.rides ? 'lift' : 'wedge', thing.id)
      } else if (traitsOf(thing.role).bars && shutsItself(results, thing) && this.isNew(name)) {
        const placing = inDoorway(sandbox, crate, thing)
        if (placing) this.add(placing, 'wedge', thing.id)
      }
    }
  }

  private addHatches(results: Results, territory: Territory, crate: Crate): void {
    const { survey, logic } = results
    for (const floor of territory.floors.filter((one) => !territory.carried.has(one))) {
      const placing = byHatch(results, territory, this.sandbox, crate, floor)
      if (!placing) continue
      const near = toTriple(baseOfPlacing(placing)).map((value) => Math.round(value / logic.player.reach))
      if (this.isNew(`${crate.number} hatch ${near.join()}`))
        this.add(placing, 'aside', logic.objectIds[survey.supportAt(floor)])
    }
  }

  private addSteps(results: Results, territory: Territory): void {
    const { steps, sandbox, plans } = this
    const { gauge } = results.survey
    for (const step of steps.find(results, territory, this.likeness)) {
      const stair = { number: steps.all.indexOf(step), rivals: [] }
      for (const placing of step.placings) {
        const { length } = plans
        const plan = this.add(placing, 'step', step.by)
        // A spot that two stairs share is always free to use.
        plan.stair = plans.length > length ? stair : undefined
      }
    }
    const floors = steps.all.map(({ from }) => territory.floorAt(from))

    const shareFloor = (one: number, other: number): boolean => {
      if (floors[one] !== undefined && floors[other] !== undefined)
        return (
          territory.alwaysLeads(floors[one], floors[other]) &&
          territory.alwaysLeads(floors[other], floors[one])
        )
      const [a, b] = [steps.all[one].from, steps.all[other].from]
      return Math.abs(a.y - b.y) < gauge.stepHeight && distance(a, b) < gauge.jumpRange + gauge.reach
    }
    const isShared = (number: number): boolean =>
      plans.filter(({ stair }) => stair?.number === number).length < steps.all[number].placings.length
    for (const { stair } of plans)
      if (stair)
        stair.rivals = [...floors.keys()].filter(
          (other) => other !== stair.number && !isShared(stair.number) && shareFloor(stair.number, other),
        )

    // A crate can be lifted on to a ledge that the player then gets to by another way, with their hands free.
    for (const [number, { from, to, placings, by }] of steps.all.entries()) {
      const hasLadders = sandbox.logic.things.some((thing) => behaviourOf(thing).climbSpeed !== undefined)
      const region = territory.carried.get(floors[number] ?? -1)
      if (
        !hasLadders ||
        !to ||
        !region ||
        to.y - from.y > eyeHeightOf(gauge) ||
        !this.isNew(`over ${number}`)
      )
        continue
      const [{ crate, turn }] = placings
      const ahead = directionOf(crate.arrival.yaw + turn)
      sandbox.clear(region.layout.arrangement)
      const over = addScaled(
        { ...from, y: to.y + LOWERED },
        ahead,
        gauge.radius + crate.box.size[2] / 2 + LOWERED,
      )
      const placing = sandbox.drop(crate, over, crate.arrival.yaw + turn)
      if (placing && baseOfPlacing(placing).y > from.y + gauge.stepHeight) this.add(placing, 'aside', by)
    }
  }

  /** Gives each yard room for all the crates. True if that parts spots that were taken as alike. */
  private addYards(results: Results, territory: Territory, shapes: Crate[]): boolean {
    const { plans, likeness } = this
    const pools = new Map(plans.map((plan) => [plan, plan.pool]))
    const floorOf = (plan: SpotPlan): Place | undefined => territory.floorAt(baseOfPlacing(plan))
    let pool = 0
    for (const plan of plans) plan.pool = undefined
    for (const floor of new Set(territory.yards.values())) {
      for (const crate of shapes) {
        const yard = new Yard(results, territory, this.sandbox, floor, crate)
        const crates = territory.crates.filter((one) => likeness.shapes.get(one) === crate)
        const isOneKind = new Set(crates.map((one) => likeness.kinds.get(one))).size === 1
        for (const exposure of yard.leastExposures()) {
          const own = plans.filter(
            (plan) =>
              likeness.shapes.get(plan.crate) === crate &&
              ((plan.purpose === 'aside' && plan.by === undefined) ||
                (plan.purpose === 'start' && plan.isClear && isOneKind)) &&
              territory.yards.get(floorOf(plan) ?? -1) === floor &&
              yard.exposureOf(plan) === exposure,
          )
          // A start in a room that is opened later is no place to put a crate before then.
          const wanted = crates.filter(
            (one) => !own.some((plan) => plan.purpose === 'start' && plan.crate === one),
          ).length
          const [first] = yard.places(exposure)
          const missing = Math.max(
            wanted - own.filter(({ purpose }) => purpose === 'aside').length,
            own.some((plan) => floorOf(plan) === first?.floor) ? 0 : 1,
          )
          own.push(...this.setAside(yard, exposure, missing))
          for (const plan of own) plan.pool = pool
          pool++
        }
      }
    }
    return [...pools].some(
      ([plan, was]) =>
        was !== undefined && [...pools].some(([other, its]) => its === was && other.pool !== plan.pool),
    )
  }

  /** On open floor if there is any, and as far out of the way as can be. */
  private setAside(yard: Yard, exposure: Exposure, count: number): SpotPlan[] {
    const { plans } = this
    const added: SpotPlan[] = []
    for (const wanted of ['clear', 'apart', 'any']) {
      let [tried, deepest] = [0, 0]
      for (const { placing, depth } of added.length < count ? yard.places(exposure) : []) {
        deepest = Math.max(deepest, depth)
        if (tried++ >= MOST_TRIED || (added.length === 0 && wanted === 'clear' && depth < deepest)) break
        const isCrowded = (plan: SpotPlan): boolean =>
          wanted !== 'any'
            ? areNeighbours(plan, placing)
            : boundsMeet(grown(boundsOfPlacing(plan), LOWERED), boundsOfPlacing(placing))
        if (plans.some(isCrowded) || (wanted === 'clear' && !placing.isClear)) continue
        // It is only put down here to be fetched again, so the search need not feel it unless others do.
        const isClear = plans.every((plan) => plan.isClear || !areNeighbours(plan, placing))
        if (added.push(this.add({ ...placing, isClear }, 'aside')) >= count) break
      }
    }
    return added
  }
}
