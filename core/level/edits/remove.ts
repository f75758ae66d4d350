import { resolvePath } from '../member-paths.ts'
import type { Level } from '../schema/level.ts'
import type { Wire, WireAction } from '../schema/logic.ts'
import { findObjects, instancesOf, withDescendants } from '../structure.ts'
import { withFields } from './objects.ts'
import { releaseInstances, type Unpacking } from './prefabs.ts'
import { listOf, type Tell } from './tell.ts'

/** Objects that were copied or cut, in the level as it was then. */
export interface Taken {
  whole: Level
  ids: readonly string[]
  /** Only after a cut: what became of their instances, which `whole` already shows. */
  unpackings?: Unpacking[]
}

/**
 * Removes objects, their descendants, the wires that start at them and the actions done to them.
 * Instances of them are released first, so that nothing else vanishes. Any other reference is
 * left for a rule to report, since only the designer knows what it should become.
 */
export function removeObjects(level: Level, ids: readonly string[], tell: Tell): Level {
  return cutOut(level, ids, tell).level
}

/** Removes objects, and keeps what `pasteBack` needs. */
export function cutOut(level: Level, ids: readonly string[], tell: Tell): { level: Level; taken: Taken } {
  const { level: whole, unpackings } = releaseInstances(
    level,
    (current) => {
      const doomed = withDescendants(current, ids)
      const instances = [...doomed].flatMap((id) => instancesOf(current, id))
      return findObjects(current, instances).filter(({ id }) => !doomed.has(id))
    },
    tell,
  )
  const gone = withDescendants(whole, ids)
  const partings = (whole.wires ?? []).map((wire) => partWire(whole, wire, gone))
  const severed = partings.filter(({ lost, isOwn }) => lost.length > 0 && !isOwn)
  if (severed.length > 0) {
    const targets = severed.flatMap(({ lost }) =>
      lost.flatMap((action) => ('object' in action ? action.object : [])),
    )
    const starts = severed.map(({ wire }) => wire.from ?? wire.when)
    tell(`The wiring from ${listOf(starts)} to ${listOf(targets)} is removed too.`)
  }
  const isTouched = partings.some(({ wire, rest }) => rest !== wire)
  return {
    level: withFields(whole, {
      objects: whole.objects.filter(({ id }) => !gone.has(id)),
      wires: isTouched ? partings.flatMap(({ rest }) => rest ?? []) : whole.wires,
    }),
    taken: { whole, ids, unpackings },
  }
}

export interface Parting {
  wire: Wire
  /** It starts at an object that goes. */
  isOwn: boolean
  /** What is left of it. */
  rest: Wire | undefined
  lost: WireAction[]
}

/** What becomes of a wire when these objects go, and with them their copies in instances. */
export function partWire(level: Level, wire: Wire, gone: ReadonlySet<string>): Parting {
  const isGone = (path: string): boolean => resolvePath(level, path)?.some((id) => gone.has(id)) === true
  const actions = wire.do ?? []
  if (wire.from !== undefined && isGone(wire.from))
    return { wire, isOwn: true, rest: undefined, lost: actions }
  const lost = actions.filter((action) => 'object' in action && isGone(action.object))
  const kept = actions.filter((action) => !lost.includes(action))
  const rest = lost.length === 0 ? wire : kept.length > 0 ? { ...wire, do: kept } : undefined
  return { wire, isOwn: false, rest, lost }
}
