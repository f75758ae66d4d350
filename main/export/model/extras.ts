import type { Logic, Thing } from '../../../core/play/baked.ts'

// What a game needs to run the puzzle without the runtime. Objects are named by id, never by number.

export function puzzleExtras(logic: Logic): object {
  const { name, objective, player, outOfWorld, wires, items, recipes, variables, dialogues, animations } =
    logic
  const scripts = logic.scripts.map(({ path, code }) => ({ path, code }))
  return {
    name,
    objective,
    player,
    outOfWorld,
    wires,
    items,
    recipes,
    variables,
    dialogues,
    scripts,
    animations,
  }
}

export function thingExtras(thing: Thing, { tracks, patches }: Logic): object {
  const { id, role, absent, lamp, sound, arrival, box } = thing
  const track = thing.track === undefined ? undefined : tracks[thing.track]
  const own = patches.filter(({ object }) => object === id)
  return {
    role,
    absent: absent || undefined,
    lamp: lamp || undefined,
    sound,
    arrival,
    box,
    path: track?.path,
    stops: track?.stops,
    lap: track?.lap,
    returnPoints: own.length > 0 ? own.flatMap(({ point, fault }) => (fault ? [] : point)) : undefined,
  }
}
