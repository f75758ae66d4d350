import { add, distance, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { DOWN } from '../../play/crates/queries.ts'
import { endingOf } from '../../play/crossing.ts'
import { eyeOf } from '../../play/sight.ts'
import type { Results } from '../findings/results.ts'
import { amountOf } from '../ground/gauge.ts'
import { FELL, TAKEN } from '../ground/ground.ts'
import { headingOf, lengthOf, turned } from '../ground/heading.ts'
import { HELD, MANNER, MOVE, moveOf, type Move } from '../ground/move.ts'
import { footholdsOf, perchesBy, type Foothold } from './footholds.ts'
import type { Sandbox } from './sandbox.ts'
import { spotsOf, type Likeness, type Placing } from './spots.ts'
import { build, stairsOf, type Stair } from './stairs.ts'
import type { Territory } from './territory.ts'

/** What a stair leads to: a name, and the place if it is somewhere to stand. */
interface Gain {
  name: string
  to?: Vec3
}

/** A stair that gets the player something. */
export interface Step extends Gain {
  stair: string
  from: Vec3
  by?: string
  placings: Placing[]
  /** Whether a jump from it leaves the world. */
  leaks: boolean
}

const FALL = 'fall'
/** Stairs that are tried for one ledge from one floor, if the first turns out not to reach it. */
const MOST_TRIES = 2
/** New in one round, from one floor to ground that nothing has reached. One of them often leads to the rest. */
const MOST_AT_ONCE = 3

/** Builds stairs in the sandbox and jumps from them, to find those that are worth a search. */
export class Steps {
  readonly all: Step[] = []
  private readonly sandbox: Sandbox
  private readonly tried = new Map<string, { placings: Placing[]; gains: Gain[] } | undefined>()

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox
  }

  /** Gives the new ones. Those of fewer crates come first. */
  find(results: Results, territory: Territory, likeness: Likeness): Step[] {
    const { survey } = results
    const stairs = stairsOf(territory.crates, likeness, survey.gauge)
    const height = Math.max(0, ...stairs.map((stair) => stair.height))
    const footholds = height > 0 ? footholdsOf(results, territory, this.sandbox, height) : []
    const fresh: Step[] = []
    for (const stair of stairs) {
      const squares = new Set<string>()
      for (const foothold of footholds) {
        const { square } = foothold
        const built = square && squares.has(square) ? undefined : this.attempt(results, foothold, stair)
        if (!built) continue
        if (square) squares.add(square)
        const { placings, gains } = built
        const from = survey.feetAt(foothold.place)
        const leaks = gains.some(({ name }) => name === FALL)
        const gain = gains.find(
          (one) =>
            this.isWanted({ ...one, from, stair: stair.name, placings, leaks }, territory, fresh) &&
            !this.isHadAnyway(one, foothold, results, territory),
        )
        if (!gain) continue
        const step = { ...gain, stair: stair.name, from, by: foothold.by, placings, leaks }
        this.all.push(step)
        fresh.push(step)
      }
    }
    return fresh
  }

  /** Whether it adds anything to the stairs that are known. */
  private isWanted(
    { name, to, from, stair, placings, leaks }: Step,
    territory: Territory,
    fresh: Step[],
  ): boolean {
    const { jumpRange, reach } = this.sandbox.maker.body.gauge
    const floor = territory.floorAt(from)
    const isBeside = (step: Step): boolean => {
      const other = territory.floorAt(step.from)
      return floor === undefined || other === undefined
        ? distance(step.from, from) < jumpRange + reach
        : other === floor
    }
    const rivals = this.all.filter(
      (step) =>
        (step.stair === stair || step.placings.length < placings.length) &&
        (isBeside(step) || (name !== FALL && territory.alwaysLeads(floor, territory.floorAt(step.from)))),
    )
    // One way over an outer wall shows the leak, and the rest wait until that is mended.
    const isAstray = name === FALL || (to !== undefined && !territory.isReached(to))
    if (
      leaks &&
      isAstray &&
      this.all.some(
        (step) =>
          step.leaks &&
          (isBeside(step) || floor === undefined) &&
          (fresh.includes(step) || !step.to || territory.isReached(step.to)),
      )
    )
      return false
    const alike = rivals.filter((step) => step.name === name)
    if (!to) return alike.length === 0
    if (!territory.isReached(to)) {
      const failures = alike.filter(
        (step) => step.stair === stair && !(step.to && territory.isReached(step.to)),
      )
      return (
        !alike.some((step) => fresh.includes(step)) &&
        failures.length < MOST_TRIES &&
        fresh.filter(isBeside).length < MOST_AT_ONCE
      )
    }
    const beyond = territory.floorAt(to)
    const getsThere = (step: Step): boolean => {
      const end = step.to && territory.floorAt(step.to)
      return end === undefined ? step.name === name : territory.alwaysLeads(end, beyond)
    }
    return (
      floor !== undefined &&
      beyond !== undefined &&
      !territory.alwaysLeads(floor, beyond) &&
      !rivals.some(getsThere)
    )
  }

  /** Whether the same jumps from the floor do as much. */
  private isHadAnyway(
    { name, to }: Gain,
    foothold: Foothold,
    results: Results,
    territory: Territory,
  ): boolean {
    if (foothold.thing || (to && !territory.isReached(to))) return false
    this.sandbox.clear(foothold.region.layout.arrangement)
    return this.gainsFrom(results, foothold, results.survey.feetAt(foothold.place)).some((plain) =>
      to ? plain.to && territory.floorAt(plain.to) === territory.floorAt(to) : plain.name === name,
    )
  }

  private attempt(
    results: Results,
    foothold: Foothold,
    stair: Stair,
  ): { placings: Placing[]; gains: Gain[] } | undefined {
    const { sandbox, tried } = this
    const { fronts, heading, region, thing, zone } = foothold
    const where = toTriple(fronts[0]).map((value) => Math.round(value * 20))
    const key = `${where.join()} ${heading} ${stair.name} ${thing?.number} ${zone}`
    if (tried.has(key)) return tried.get(key)
    // Not remembered, since a later search may reach somewhere to climb it from.
    const perches = stair.isTower ? perchesBy(results, fronts[0], stair) : undefined
    if (perches?.length === 0) return undefined
    const { body } = sandbox.maker
    const { work } = body
    let built: ReturnType<typeof build>
    sandbox.clear(region.layout.arrangement)
    for (const front of fronts) built ??= build(sandbox, stair, front, heading)
    if (built && perches && !this.canClimb(built.top, perches)) built = undefined
    tried.set(key, built && { placings: built.placings, gains: this.gainsFrom(results, foothold, built.top) })
    results.budget.spent += body.work - work
    return tried.get(key)
  }

  private canClimb(top: Vec3, perches: Vec3[]): boolean {
    const { maker } = this.sandbox
    const { body } = maker
    const { gauge, walker } = body
    return perches.some((feet) => {
      const [x, z] = [top.x - feet.x, top.z - feet.z]
      const kind = gauge.jumpHeight > 0 ? MOVE.jump : MOVE.drop
      body.beginAt(toTriple(feet))
      const isMade =
        this.isFree && maker.make(moveOf(kind, headingOf(x, z), amountOf(gauge, lengthOf(x, z))), feet)
      return isMade && this.isFree && Math.abs(walker.position.y - top.y) < gauge.radius
    })
  }

  private gainsFrom(
    { game, logic, ground }: Results,
    { heading, region, thing, zone }: Foothold,
    top: Vec3,
  ): Gain[] {
    const { maker } = this.sandbox
    const { body } = maker
    const { gauge, walker } = body
    if (thing) {
      game.stage.arrange(region.layout.arrangement)
      // A crate is picked up standing.
      const rises = spotsOf(logic)?.byThing.has(thing) ? [0] : [0, 0.9 * gauge.jumpHeight]
      const eyes = rises.map((rise) => eyeOf(gauge, add(top, vec3(0, rise, 0))))
      const isSeen =
        walker.fits(top.x, top.y + 0.01, top.z) && eyes.some((eye) => game.sight.aimAt(eye, thing))
      return isSeen ? [{ name: `thing ${thing.number}` }] : []
    }
    const gains: Gain[] = []
    if (zone !== undefined)
      this.sandbox.alter(({ things }) => (things[logic.zones[zone].thing].absent = false))
    for (const move of this.movesTowards(heading)) {
      body.beginAt(toTriple(top))
      if (!this.isFree) break
      // From the edge of the top, as the search will.
      if (move.amount === HELD)
        maker.make(moveOf(MOVE.stride, move.heading, amountOf(gauge, 2 * gauge.radius)), top)
      if (!this.isFree || !maker.make(move, top)) continue

      if (zone !== undefined) gains.push(...(body.crossing.includes(zone) ? [{ name: `zone ${zone}` }] : []))
      else if (body.ending === FELL) gains.push({ name: FALL })
      else if (body.ending === TAKEN) gains.push(...this.endsIn(ground))
      else if (body.ending === 0) gains.push(...this.standingOn(walker.groundObject, walker.position))
    }
    return gains
  }

  /** A goal or a teleporter that the last move ended in counts as the floor under it, if it has one. */
  private endsIn(ground: Results['ground']): Gain[] {
    const { logic, maker, stage } = this.sandbox
    const { inside, walker, gauge } = maker.body
    const { survey } = ground
    const zone = inside.find(
      (one) => ground.isLive(one) && ['win', 'teleport'].includes(endingOf(logic, one) ?? ''),
    )
    if (zone === undefined) return []
    const floor = stage.world.raycast(add(walker.position, vec3(0, gauge.radius, 0)), DOWN, 2 * gauge.height)
    if (!floor) return [{ name: `zone ${zone}` }]
    // Nobody stands inside one, so it is known by the ground at its rim.
    const rim = survey
      .placesAround(floor.point, 2 * gauge.radius + 2 * gauge.spacing)
      .find(
        (place) =>
          Math.abs(survey.feetAt(place).y - floor.point.y) < gauge.radius &&
          survey.edgesFrom(place).some((edge) => ground.tripOf(edge).zones.at(-1)?.includes(zone)),
      )
    return this.standingOn(floor.object, rim === undefined ? floor.point : survey.feetAt(rim))
  }

  private get isFree(): boolean {
    return this.sandbox.maker.body.ending === 0
  }

  private standingOn(object: number, { x, y, z }: Vec3): Gain[] {
    const { things, player } = this.sandbox.logic
    const isCrate = things.some(({ box, objects }) => box && objects.includes(object))
    return isCrate
      ? []
      : [{ name: `${object} at ${Math.round((y + 0.01) / player.radius)}`, to: vec3(x, y, z) }]
  }

  private movesTowards(heading: number): Move[] {
    const { gauge } = this.sandbox.maker.body
    const kind = gauge.jumpHeight > 0 ? MOVE.jump : MOVE.drop
    const hop = moveOf(kind, heading, amountOf(gauge, 3 * gauge.radius))
    const leaps = [0, 40, -40].map((degrees) => moveOf(kind, turned(heading, degrees), HELD))
    const middling = moveOf(kind, heading, amountOf(gauge, gauge.jumpRange * 0.7))
    return [
      hop,
      ...leaps,
      middling,
      ...(gauge.crouchHeight > 0 ? [{ ...hop, manner: MANNER.crouching }] : []),
    ]
  }
}
