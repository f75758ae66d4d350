import { decodeText } from '../level/decode-text.ts'
import { InputError, messageOf } from '../level/input-error.ts'
import { FULL_TILT, FULL_TURN, MOST_PITCH, type Command } from './input.ts'
import { lengthOf, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from './replay.ts'
import { ticksIn } from './ticks.ts'

export const MAX_REPLAY_BYTES = 128 * 1024 * 1024
const MAX_REPLAY_HOURS = 12
const FARTHEST = 1e7

type Test = (value: unknown) => boolean
type Fields = Record<string, unknown>

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const isText: Test = (value) => typeof value === 'string' && value.length <= 1000
const isNear: Test = (value) => typeof value === 'number' && Math.abs(value) <= FARTHEST
const whole =
  (min: number, max: number): Test =>
  (value) =>
    typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max

const RUN: [name: string, min: number, max: number][] = [
  ['ticks', 1, Number.MAX_SAFE_INTEGER],
  ['forward', -FULL_TILT, FULL_TILT],
  ['right', -FULL_TILT, FULL_TILT],
  ['yaw', 0, FULL_TURN - 1],
  ['pitch', -MOST_PITCH, MOST_PITCH],
  ['jump', 0, 1],
]

const COMMANDS: Record<Command['type'], Record<string, Test>> = {
  use: { object: isText, item: (value) => value === undefined || isText(value) },
  'enter-code': { object: isText, code: isText },
  combine: { item: isText, with: isText },
  inspect: { item: isText },
  choose: { choice: whole(0, 1000) },
  'set-item': { item: isText, count: whole(0, 1000) },
  'set-variable': {
    variable: isText,
    value: (value) => typeof value === 'boolean' || Number.isFinite(value) || isText(value),
  },
}

/** Throws an InputError with the cause. `file` is only for that message. */
export function parseReplay(content: Uint8Array | string, file: string): Replay {
  if (content.length > MAX_REPLAY_BYTES) throw new InputError(file, 'a replay can be at most 128 MB.')
  let value: unknown
  try {
    value = JSON.parse(typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content))
  } catch (error) {
    throw new InputError(file, `this is not a replay, since it is not JSON: ${messageOf(error)}`)
  }
  return requireReplay(value, file)
}

/** As `parseReplay`, for a value that is already read. */
function requireReplay(value: unknown, file: string): Replay {
  const fault = faultIn(value)
  if (fault) throw new InputError(file, fault)
  const replay = value as Replay
  if (lengthOf(replay) > ticksIn(MAX_REPLAY_HOURS * 3600))
    throw new InputError(file, `a replay can last at most ${MAX_REPLAY_HOURS} hours.`)
  return replay
}

function faultIn(value: unknown): string | undefined {
  if (!isFields(value) || value.format !== REPLAY_FORMAT) {
    const hint =
      isFields(value) && 'verdict' in value
        ? ' This is a whole report: save its "walkthrough", or the "replay" of one finding.'
        : ''
    return `this is not a replay: it lacks "format": "${REPLAY_FORMAT}".${hint}`
  }
  const { version, simulation, start, inputs } = value
  if (typeof version === 'number' && version > REPLAY_VERSION) {
    return `this replay is in format version ${version}, and this Foothold reads up to version ${REPLAY_VERSION}. Update Foothold to run it.`
  }
  if (version !== REPLAY_VERSION) return `"version" must be ${REPLAY_VERSION}.`
  if (!Number.isInteger(simulation)) return '"simulation" must be a whole number.'
  if (start !== undefined && !isStance(start))
    return '"start" must have a "position" of three numbers and a "yaw".'
  if (!Array.isArray(inputs)) return '"inputs" must be a list.'
  for (const [number, run] of inputs.entries()) {
    const fault = faultInRun(run)
    if (fault) return `inputs[${number}]: ${fault}`
  }
  return undefined
}

function isStance(value: unknown): boolean {
  if (!isFields(value) || !Array.isArray(value.position)) return false
  return value.position.length === 3 && value.position.every(isNear) && isNear(value.yaw)
}

function faultInRun(run: unknown): string | undefined {
  if (!Array.isArray(run)) return `it must be a list of ${RUN.map(([name]) => name).join(', ')}.`
  const wrong = RUN.find(([, min, max], at) => !whole(min, max)(run[at]))
  if (wrong)
    return `${wrong[0]} must be a whole number from ${wrong[1]}${wrong === RUN[0] ? '' : ` to ${wrong[2]}`}.`
  return run[RUN.length] === undefined || isCommand(run[RUN.length])
    ? undefined
    : 'its command is not one that Foothold knows.'
}

function isCommand(value: unknown): value is Command {
  if (!isFields(value) || typeof value.type !== 'string' || !Object.hasOwn(COMMANDS, value.type)) return false
  return Object.entries(COMMANDS[value.type as Command['type']]).every(([field, test]) => test(value[field]))
}
