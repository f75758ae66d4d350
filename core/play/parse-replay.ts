import * as z from 'zod/mini'
import { decodeText } from '../level/decode-text.ts'
import { InputError, messageOf } from '../level/input-error.ts'
import { FULL_TILT, FULL_TURN, MOST_PITCH, type Command } from './input.ts'
import { BUTTONS, lengthOf, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from './replay.ts'
import { ticksIn } from './ticks.ts'

export const MAX_REPLAY_BYTES = 128 * 1024 * 1024
const MAX_REPLAY_HOURS = 12
const FARTHEST = 1e7
/** Twice the most that a level may give any of its player's figures. */
const LARGEST_FIGURE = 200

const START = '"start" must have a "position" of three numbers and a "yaw".'
const PLAYER = `"player" may have only jumpHeight, stepHeight, speed, sprintSpeed and reach, each from 0 to ${LARGEST_FIGURE}.`
const COMMAND = 'its command is not one that Foothold knows.'

function whole(name: string, min: number, max?: number): z.ZodMiniInt {
  const message = `${name} must be a whole number from ${min}${max === undefined ? '' : ` to ${max}`}.`
  return z.int(message).check(z.gte(min, message), z.lte(max ?? Infinity, message))
}

const text = z.string().check(z.maxLength(1000))
const near = z.number().check(z.gte(-FARTHEST), z.lte(FARTHEST))
const figure = z.optional(z.number(PLAYER).check(z.gte(0, PLAYER), z.lte(LARGEST_FIGURE, PLAYER)))

const commandSchema: z.ZodMiniType<Command> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('use'), object: text, item: z.optional(text) }),
  z.object({ type: z.literal('enter-code'), object: text, code: text }),
  z.object({ type: z.literal('set-down') }),
  z.object({ type: z.literal('combine'), item: text, with: text }),
  z.object({ type: z.literal('inspect'), item: text }),
  z.object({ type: z.literal('choose'), choice: whole('choice', 0, 1000) }),
  z.object({ type: z.literal('set-item'), item: text, count: whole('count', 0, 1000) }),
  z.object({
    type: z.literal('set-variable'),
    variable: text,
    value: z.union([z.boolean(), z.number(), text]),
  }),
])

const runSchema = z.tuple(
  [
    whole('ticks', 1),
    whole('forward', -FULL_TILT, FULL_TILT),
    whole('right', -FULL_TILT, FULL_TILT),
    whole('yaw', 0, FULL_TURN - 1),
    whole('pitch', -MOST_PITCH, MOST_PITCH),
    whole('buttons', 0, BUTTONS.jump + BUTTONS.crouch + BUTTONS.sprint),
    z.optional(commandSchema),
  ],
  z.unknown(),
  'it must be a list of ticks, forward, right, yaw, pitch, buttons.',
)

const replaySchema = z.object(
  {
    format: z.literal(REPLAY_FORMAT, { error: notAReplay }),
    version: z.literal(REPLAY_VERSION, {
      error: ({ input }) =>
        typeof input === 'number' && input > REPLAY_VERSION
          ? `this replay is in format version ${input}, and this Foothold reads up to version ${REPLAY_VERSION}. Update Foothold to run it.`
          : `"version" must be ${REPLAY_VERSION}.`,
    }),
    simulation: z.int('"simulation" must be a whole number.'),
    start: z.optional(z.object({ position: z.tuple([near, near, near]), yaw: near })),
    player: z.optional(
      z.strictObject(
        { jumpHeight: figure, stepHeight: figure, speed: figure, sprintSpeed: figure, reach: figure },
        PLAYER,
      ),
    ),
    inputs: z.array(z.unknown(), '"inputs" must be a list.'),
  },
  { error: notAReplay },
)

function notAReplay(): string {
  return `this is not a replay: it lacks "format": "${REPLAY_FORMAT}".`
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
  const fault = findReplayFault(value)
  if (fault) throw new InputError(file, fault)
  const replay = value as Replay
  if (lengthOf(replay) > ticksIn(MAX_REPLAY_HOURS * 3600))
    throw new InputError(file, `a replay can last at most ${MAX_REPLAY_HOURS} hours.`)
  return replay
}

export function findReplayFault(value: unknown): string | undefined {
  const { data, error } = replaySchema.safeParse(value, { error: () => START })
  if (error) {
    const isReport = z.object({ verdict: z.string() }).safeParse(value).success
    const hint = ' This is a whole report: save its "walkthrough", or the "replay" of one finding.'
    return error.issues[0].message + (isReport ? hint : '')
  }
  // One at a time, since zod would gather a fault for each of a million wrong runs.
  for (const [number, run] of data.inputs.entries()) {
    const issue = runSchema.safeParse(run, { error: () => COMMAND }).error?.issues[0]
    if (issue) return `inputs[${number}]: ${issue.message}`
  }
  return undefined
}
