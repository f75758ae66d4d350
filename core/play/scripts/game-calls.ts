import { transformPoint } from '../../geometry/transform.ts'
import { dot, fromTriple, toTriple } from '../../geometry/vec3.ts'
import { centreOf } from '../../geometry/bounds.ts'
import { perform } from '../actions.ts'
import { motionOf, stopOf } from '../arrangement.ts'
import { carriedIn, crateState, isCrate } from '../crates/crate.ts'
import { directionOf } from '../input.ts'
import { inPosture } from '../posture.ts'
import { nextRandom } from '../puzzle-state.ts'
import type { Puzzle } from '../puzzle.ts'
import { behaviourOf } from '../roles/roles.ts'
import { eyeOf } from '../sight.ts'
import { asAnimated, asListed, asNumber, asText, asThing, asVector } from './arguments.ts'
import { quoted, Refusal } from './refusal.ts'

type Call = (puzzle: Puzzle, ...args: unknown[]) => unknown

const LONGEST_NAME = 200
const LONGEST_VARIABLE = 1000
const LONGEST_TIMER = 3600

const onObject =
  (type: 'open' | 'close' | 'toggle' | 'show' | 'hide' | 'safe-point'): Call =>
  (puzzle, id) =>
    perform(puzzle, { type, object: asThing(puzzle.logic, id).id })

const asItem = ({ logic }: Puzzle, id: unknown): string => asListed(logic.items, id, 'item')

/** What a script finds on `game`. Their types and docs are in script-types.ts. */
export const GAME_CALLS: Record<string, Call> = {
  open: onObject('open'),
  close: onObject('close'),
  toggle: onObject('toggle'),
  isOn: (puzzle, id) => puzzle.isOn(asThing(puzzle.logic, id)),
  show: onObject('show'),
  hide: onObject('hide'),
  isShown: (puzzle, id) => puzzle.isPresent(asThing(puzzle.logic, id)),
  sendLift(puzzle, id, stop) {
    const thing = asThing(puzzle.logic, id)
    if (!behaviourOf(thing).motion?.send || thing.track === undefined)
      throw new Refusal(`${quoted(id)} is not a lift or a dial.`)
    const last = puzzle.logic.tracks[thing.track].stops.length - 1
    const to = stop === undefined ? undefined : Math.round(asNumber(stop, 'The stop', 0, last))
    perform(puzzle, { type: 'move', object: thing.id, stop: to })
  },
  stopOf: ({ logic, state }, id) => stopOf(logic, state, asThing(logic, id)),

  give: (puzzle, item) => puzzle.give(asItem(puzzle, item)),
  take: (puzzle, item) => puzzle.take(asItem(puzzle, item)),
  has: (puzzle, item) => puzzle.count(asItem(puzzle, item)) > 0,
  count: (puzzle, item) => puzzle.count(asItem(puzzle, item)),

  say: (puzzle, text, speaker = '') =>
    perform(puzzle, {
      type: 'say',
      text: asText(text, 'What is said'),
      speaker: asText(speaker, 'The speaker', LONGEST_NAME),
    }),
  startDialogue: (puzzle, id) =>
    perform(puzzle, { type: 'dialogue', dialogue: asListed(puzzle.logic.dialogues, id, 'dialogue') }),
  setObjective: (puzzle, text) => perform(puzzle, { type: 'objective', text: asText(text, 'The objective') }),
  playSound(puzzle, source, at) {
    const path = asText(source, 'The sound', LONGEST_VARIABLE)
    if (/^\/|[:\\]|(^|\/)\.\.(\/|$)/.test(path))
      throw new Refusal(`The sound must be a path in the level's folder, not ${quoted(path)}.`)
    perform(puzzle, {
      type: 'sound',
      source: path,
      at: at === undefined ? undefined : asThing(puzzle.logic, at).id,
    })
  },
  playAnimation: (puzzle, id, clip, loop = false) =>
    perform(puzzle, {
      type: 'animate',
      object: asAnimated(puzzle.logic, id),
      clip: asText(clip, "A clip's name", LONGEST_NAME),
      loop: loop === true,
    }),
  stopAnimation: (puzzle, id) =>
    perform(puzzle, { type: 'animate', object: asAnimated(puzzle.logic, id), loop: false }),

  teleport: (puzzle, id) => perform(puzzle, { type: 'teleport', to: asThing(puzzle.logic, id).id }),
  setSafePoint: onObject('safe-point'),
  win: (puzzle) => puzzle.win(),

  startTimer(puzzle, name, seconds) {
    const wait = asNumber(seconds, 'The seconds', 0, LONGEST_TIMER)
    puzzle.startTimer(wait, stopTimer(puzzle, name))
  },
  stopTimer: (puzzle, name) => void stopTimer(puzzle, name),
  random: (puzzle) => nextRandom(puzzle.state),

  player({ logic, player: { position, yaw, pitch, crouching } }) {
    return {
      position,
      eye: toTriple(eyeOf(inPosture(logic.player, crouching), fromTriple(position))),
      facing: toTriple(directionOf(yaw, pitch)),
    }
  },
  isCrouching: ({ player }) => player.crouching === true,
  carried: ({ logic, state }) => carriedIn(logic, state)?.id,
  positionOf(puzzle, id) {
    const { logic, state } = puzzle
    const thing = asThing(logic, id)
    if (isCrate(thing) && crateState(state, thing).carried) return puzzle.player.position
    return toTriple(transformPoint(motionOf(logic, state, thing), fromTriple(centreOf(thing.bounds))))
  },
  castRay({ logic, stage, state }, from, direction, maxDistance = 1000) {
    const way = asVector(direction, 'The direction')
    if (dot(way, way) < 1e-18) throw new Refusal('The direction must not be zero.')
    stage.arrange(state, true)
    const hit = stage.world.raycast(
      asVector(from, 'The start'),
      way,
      asNumber(maxDistance, 'The distance', 0, 1e7),
    )
    return (
      hit && {
        object: logic.objectIds[hit.object],
        distance: hit.distance,
        point: toTriple(hit.point),
        normal: toTriple(hit.normal),
      }
    )
  },
}

/** What is behind `variables`. */
export const VARIABLE_CALLS: Record<string, Call> = {
  listVariables: ({ logic }) => [...new Set(logic.variables.map(({ id }) => id))],
  getVariable: (puzzle, id) => puzzle.variable(asListed(puzzle.logic.variables, id, 'variable')),
  setVariable(puzzle, name, value) {
    const id = asListed(puzzle.logic.variables, name, 'variable')
    const kind = typeof puzzle.logic.variables.find((variable) => variable.id === id)?.value
    if (typeof value !== kind)
      throw new Refusal(
        `The variable ${quoted(id)} holds a ${kind}, not ${value === null ? 'null, NaN or Infinity' : quoted(value)}.`,
      )
    puzzle.setVariable(
      id,
      typeof value === 'number' || typeof value === 'boolean'
        ? value
        : asText(value, 'A variable', LONGEST_VARIABLE),
    )
  },
}

function stopTimer(puzzle: Puzzle, timer: unknown): string {
  const name = asText(timer, "A timer's name", LONGEST_NAME)
  puzzle.stopTimer(name)
  return name
}
