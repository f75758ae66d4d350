import { vec3 } from '../../../geometry/vec3.ts'
import type { Level } from '../../../level/schema/level.ts'
import type { Role } from '../../../level/schema/roles.ts'
import type { Thing } from '../../../play/baked.ts'
import { loadScripts } from '../../../play/scripts/load-scripts.ts'
import { Stage } from '../../../play/stage.ts'
import { bake, box } from '../../../play/testing/levels.ts'
import { Budget } from '../../budget.ts'
import { NONE, type Access, type Ground, type Region } from '../../ground/ground.ts'
import { Layouts, type Layout } from '../../ground/layouts.ts'
import { levelOf } from '../../testing/sites.ts'
import { Knowledge, Relearnt } from '../knowledge.ts'
import { Model } from '../model.ts'
import { Outcomes } from '../outcomes.ts'
import { Prospects } from '../prospects.ts'
import { solve, type Strategy } from '../solve.ts'
import { States } from '../states.ts'
import { Time } from '../time.ts'

/** A puzzle with no geometry. The player starts in room 0, and wins by using the prop `exit`. */
export interface Rooms extends Partial<Pick<Level, 'wires' | 'variables'>> {
  /** By id. A door is used from either of its rooms. */
  things: Record<string, { rooms: number[]; role: Role }>
  /** From one room to another, with no way back. */
  drops?: [number, number][]
  script?: string
}

/** Each room is one place, and each drop one edge. Edge -2 is the start. */
function groundOf({ things, drops = [] }: Rooms, stage: Stage): Ground {
  const { logic } = stage
  const layouts = new Layouts(logic, [])
  const regions: Region[] = []
  const roomsOf = (region: Region) =>
    [...new Set(Object.values(things).flatMap(({ rooms }) => rooms))].filter(region.has)

  function regionAt(room: number, layout: Layout, access: Access): Region {
    const known = regions.find((one) => one.layout === layout && one.access === access && one.has(room))
    if (known) return known
    const open = logic.tracks.filter((_, track) => layout.arrangement.movers[track].place > 0)
    const joined = new Set([room])
    for (const one of joined)
      for (const { rooms } of open.map(({ thing }) => things[logic.things[thing].id]))
        if (rooms.includes(one)) rooms.forEach((other) => joined.add(other))
    const exits = drops.flatMap(([from, to], edge) =>
      joined.has(from) && !joined.has(to) ? { edges: [[edge]] } : [],
    )
    const has = (place: number) => joined.has(place)
    regions.push({
      number: regions.length,
      layout,
      access,
      main: Math.min(...joined),
      exits,
      isExplored: true,
      has,
    })
    return regions[regions.length - 1]
  }

  return {
    layoutOf: (arrangement) => layouts.of(arrangement),
    regionAt: (...where) => Promise.resolve(regionAt(...where)),
    floorBeside: () => Promise.resolve(undefined),
    placesIn: roomsOf,
    sitesIn: (region, { id }: Thing) =>
      things[id].rooms.filter(region.has).map((place) => ({ place, jump: false })),
    covers: (region, smaller) => roomsOf(smaller).every(region.has),
    feetAt: (place) => vec3(place, 0, 0),
    zonesAt: () => [],
    tripOf: (edge) => ({ from: drops[edge]?.[0] ?? NONE, to: drops[edge]?.[1] ?? 0, zones: [] }),
    arrive: () => -2,
    ride: () => NONE,
  }
}

/** The puzzle search alone, with the real rules. Without `reduced`, it is the plain search. */
export async function searchRooms(rooms: Rooms, reduced: boolean) {
  const { things, wires = [], variables = [], script } = rooms
  const objects = Object.entries(things).map(([id, { role }], n) => box(id, [n, 0, 0], [0.5, 0.5, 0.5], role))
  const win = { from: 'exit', when: 'use' as const, do: [{ type: 'win' as const }] }
  const baked = await bake(
    levelOf(objects, { wires: [...wires, win], variables }),
    script ? { 'a.ts': script } : {},
  )
  const stage = new Stage(baked)
  const knowledge = new Knowledge(stage, await loadScripts(baked.logic), new Budget(1e7), reduced)
  const banned: Strategy['banned'] = { acts: new Set(), clusters: new Set() }
  knowledge.study()
  for (;;) {
    try {
      const [model, ground] = [new Model(knowledge), groundOf(rooms, stage)]
      const parts = { model, ground, time: new Time(model), states: new States(model, ground) }
      const strategy = { plainUpTo: 0, partialOrder: reduced, clusters: reduced, hasGoal: true, banned }
      const search = await solve({ ...parts, outcomes: new Outcomes(parts) }, strategy, [])
      const [{ size: doomed }, { length: situations }] = [
        new Prospects([search], true).doomedIn(search),
        search.situations,
      ]
      const outcome = doomed === 0 ? 'sound' : doomed === situations ? 'unwinnable' : 'losable'
      return { outcome: search.isComplete ? outcome : 'unfinished', situations }
    } catch (error) {
      if (!(error instanceof Relearnt)) throw error
    }
  }
}
