import { centreOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import { strandedAfter } from '../crates/words.ts'
import type { Evidence } from '../evidence/replays.ts'
import { NONE } from '../ground/ground.ts'
import { OPEN, SHUT, type Fact, type Value } from '../puzzle/facts.ts'
import type { Way } from '../puzzle/situations.ts'
import { error, warning, type Finding } from '../report.ts'
import { lossOnLeaving } from './left-behind.ts'
import { positionOf, whereOf, type Results } from './results.ts'
import { futureOf } from './traps.ts'
import { keyOf } from './unwinnable.ts'

/** Verbs that double their last letter. */
const DOUBLED = new Set(['put', 'step', 'drop', 'run'])

/** The cause first, and then what it costs the player. */
export function describeLock(
  results: Results,
  slip: Way,
  { replay, steps, place, lastLegAt }: Evidence,
): Finding {
  const { hasGoal } = results
  const own = steps.slice(Math.min(lastLegAt, steps.length - 1))
  const cause = doingOf(
    own.map(({ text, object }) => (object ? text.replace(object, `"${object}"`) : text)),
    results,
    slip,
  )
  const loss = slip.departure ? lossOnLeaving(results, slip.departure) : lossAfter(results, slip)
  const { thing } = slip.doing.cause ?? {}
  return (hasGoal ? error : warning)({
    kind: hasGoal ? 'softlock' : 'trap',
    message: `${cause} ${loss.text}.`,
    position: thing
      ? centreOf(thing.bounds)
      : place === NONE || !slip.to
        ? whereOf(results, slip)
        : positionOf(results, place),
    replay,
    objects: [...new Set([...own.map(({ object }) => object), loss.object].flatMap((id) => id ?? []))],
    steps,
  })
}

/** Such as `Turning on "lever" and then waiting`. */
function doingOf(texts: string[], { game }: Results, { doing }: Way): string {
  const key = doing.cause?.thing && keyOf(doing.cause.thing)
  const [first = 'going on', ...rest] = texts.map((text) => {
    const [verb, ...words] = text.split(' ')
    return [DOUBLED.has(verb) ? `${verb}${verb.at(-1)}ing` : `${verb.replace(/e$/, '')}ing`, ...words].join(
      ' ',
    )
  })
  // The loss names the key.
  const told = [
    key ? first.replace(` with ${game.puzzle.nameOf(key)}`, '') : first,
    ...new Set(rest.length > 3 ? rest.slice(-2) : rest),
  ].join(' and then ')
  return `${told.charAt(0).toUpperCase()}${told.slice(1)}`
}

/** The first thing that the walkthrough relies on and that can no longer be had. */
function lossAfter(
  { walkthrough, logic, hasGoal, search, game }: Results,
  slip: Way,
): { text: string; object?: string } {
  const { model, states } = search.parts
  const { fields, items } = model.facts
  const noGoal = logic.inGame ? 'the game cannot be won' : 'no goal can be reached'
  const noWay = hasGoal ? noGoal : 'there is no way back'
  if (!slip.to) return { text: 'puts the player back where the floor has gone, so they fall for ever' }
  const future = [...new Set(futureOf(slip.to).map(({ state }) => state))]
  const stays = (fact: Fact, value: Value): boolean =>
    model.knowledge.tracked.fact(fact) && future.every((state) => states.valueIn(state, fact) === value)
  const stopOf = ({ track = 0 }: Thing): Fact => model.facts.stops[track]
  const isShut = (thing: Thing): boolean => traitsOf(thing.role).bars === true && stays(stopOf(thing), SHUT)
  const used = (walkthrough?.steps ?? []).flatMap(
    ({ object }) => logic.things.find(({ id }) => id === object) ?? [],
  )
  const nameOf = (item: string): string => game.puzzle.nameOf(item)

  const before = slip.doing.turnedTo ?? slip.from.state
  for (const [item, fact] of items) {
    if (Number(states.valueIn(slip.state, fact)) >= Number(states.valueIn(before, fact))) continue
    const needy = used.find(
      (thing) =>
        thing !== slip.doing.cause?.thing &&
        keyOf(thing) === item &&
        (isShut(thing) || stays(fields[thing.number].on, false)),
    )
    const later = model.knowledge.sharing.exported.has(fact) ? 'another level' : undefined
    const wanting = needy ? `"${needy.id}"` : later
    return {
      text: `uses up the ${nameOf(item)}, ${wanting ? `and ${wanting} needs it too` : `and after that ${noWay}`}`,
      object: needy?.id,
    }
  }

  const stranded = strandedAfter(search, [...futureOf(slip.to)], slip, used)
  if (stranded) return { text: `leaves "${stranded.id}" ${stranded.text}, and ${noWay}`, object: stranded.id }
  const wasOpen = (door: Thing): boolean => walkthrough?.values[stopOf(door)] === OPEN || used.includes(door)
  const closed = logic.things.find((thing) => isShut(thing) && states.valueIn(before, stopOf(thing)) === OPEN)
  const shut = [...used, ...logic.things].find((thing) => isShut(thing) && wasOpen(thing)) ?? closed
  const left = used.find((thing) => behaviourOf(thing).standsFor && stays(fields[thing.number].absent, false))
  const item = left && behaviourOf(left).standsFor?.(left)
  if (
    left &&
    item !== undefined &&
    (!shut || !used.includes(shut) || used.indexOf(left) < used.indexOf(shut))
  )
    return {
      text: `leaves the ${nameOf(item)} out of reach${shut && keyOf(shut) === item ? `, and "${shut.id}" needs it` : ''}`,
      object: left.id,
    }
  if (shut) return { text: `leaves "${shut.id}" shut for good, and ${noWay}`, object: shut.id }
  return { text: `leaves the player where ${noWay}` }
}
