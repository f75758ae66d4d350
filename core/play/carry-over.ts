import type { Logic } from './baked.ts'
import { initialState } from './initial-state.ts'
import type { Simulation, Snapshot } from './simulation.ts'
import { storeState } from './stored-state.ts'

/**
 * Goes on with one game in another simulation, of the same level with other scripts or geometry.
 * What the two have in common keeps its state, by id, and the player stays where they are.
 */
export function carryOver(from: Simulation, to: Simulation): void {
  const snapshot = from.snapshot()
  if (from.stage === to.stage) {
    to.restore(snapshot)
  } else {
    // The walker's state names triangles of the old world, so it has to find its feet again.
    to.restore({ ...translate(snapshot, from.logic, to.logic), body: to.snapshot().body })
    const { x, y, z } = from.walker.position
    to.locomotion.place([x, y, z])
  }
  to.puzzle.reportLoading()
}

function translate(snapshot: Snapshot, before: Logic, after: Logic): Snapshot {
  const old = snapshot.puzzle
  const fresh = storeState(initialState(after))
  const things = new Map(before.things.map((thing) => [thing.id, thing]))
  const twins = after.things.map(({ id, role }) =>
    things.get(id)?.role?.type === role?.type ? things.get(id) : undefined,
  )
  const sameWires = JSON.stringify(before.wires) === JSON.stringify(after.wires)
  const occupied = new Set(snapshot.inside.map((zone) => before.things[before.zones[zone].thing].id))
  const movedPatch = before.patches.findIndex(
    ({ point }) => point.position.join() === old.safePoint?.position.join(),
  )
  const patch =
    before.patches.length === after.patches.length && movedPatch >= 0 ? after.patches[movedPatch] : undefined

  const puzzle: Snapshot['puzzle'] = {
    ...old,
    flags: fresh.flags.map((flags, thing) => old.flags[twins[thing]?.number ?? -1] ?? flags),
    values: fresh.values?.map((values, thing) => old.values?.[twins[thing]?.number ?? -1] ?? values),
    movers: after.tracks.map(({ thing, stops }, number) => {
      const track = twins[thing]?.track
      if (track === undefined || old.movers[track].stop >= stops.length) return fresh.movers[number]
      const mover = old.movers[track]
      return before.tracks[track].stops.join() === stops.join()
        ? mover
        : { ...mover, place: stops[mover.stop] }
    }),
    variables: after.variables.map(({ id, value }) => {
      const held = old.variables[before.variables.findIndex((variable) => variable.id === id)]
      return typeof held === typeof value ? held : value
    }),
    timers: old.timers.filter(({ fires }) => typeof fires === 'string' || sameWires),
    safePoint: patch && !patch.fault ? patch.point : old.safePoint,
    dialogue: after.dialogues.findIndex(({ id }) => id === before.dialogues[old.dialogue]?.id),
  }
  // Of a safe volume, any one patch will do: it is left on the next tick if it is the wrong one.
  const inside = [...occupied].map((id) =>
    after.zones.findIndex(({ thing }) => after.things[thing].id === id),
  )
  return { ...snapshot, puzzle, inside: inside.filter((zone) => zone >= 0).sort((a, b) => a - b) }
}
