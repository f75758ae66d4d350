import * as z from 'zod/mini'
import { decodeText } from '../level/decode-text.ts'
import { readLenientJson } from '../level/file/lenient-json.ts'
import { InputError } from '../level/input-error.ts'
import { findReplayFault } from '../play/parse-replay.ts'
import { isAssisted, lengthOf, REPLAY_FORMAT, type Replay } from '../play/replay.ts'
import {
  ENDINGS,
  LIMITS,
  PLAYTEST_FORMAT,
  PLAYTEST_VERSION,
  ticksOf,
  type Attempt,
  type Playtest,
  type Visit,
} from './playtest.ts'
import { SAMPLE_SIZE, samplesIn, UNDERFOOT } from './trail.ts'

/** In metres. */
const FARTHEST = 1e7
const LONGEST_NAME = 1000
const NOT_A_PLAYTEST = `this is not a playtest: it lacks "format": "${PLAYTEST_FORMAT}".`
const CUT_SHORT = 'this playtest is cut short. Ask the player to send it again.'
const TOO_LONG = 'a playtest can last at most 12 hours.'

const text = (most = LONGEST_NAME): z.ZodMiniString => {
  const message = `must be text of at most ${most} characters`
  return z.string(message).check(z.maxLength(most, message))
}
const COUNT = 'must be a whole number from 0'
const count = z.int(COUNT).check(z.gte(0, COUNT))
const POINT = 'must be three numbers, each within 10,000 km of 0'
const near = z.number(POINT).check(z.gte(-FARTHEST, POINT), z.lte(FARTHEST, POINT))
const point = z.tuple([near, near, near], POINT)
/** Its entries are checked one at a time, since zod would gather a fault for each of a million wrong ones. */
const list = z.custom<unknown[]>(Array.isArray, 'must be a list')
const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape> =>
  z.object(shape, 'must be an object')

const SCHEMAS = {
  playtest: object({
    id: text(100),
    name: text(),
    date: z.iso.datetime({ offset: true, error: 'must be a date and time, such as 2026-03-14T09:30:00Z' }),
    levels: list,
    attempts: list,
  }),
  level: object({ name: text(), path: z.optional(text()), objects: list }),
  id: text(),
  attempt: object({ visits: list }),
  visit: object({
    level: count,
    carried: z.optional(object({ inventory: list, variables: list })),
    ticks: count,
    ending: z.enum(ENDINGS, `must be one of ${ENDINGS.join(', ')}`),
    endsAt: point,
    events: list,
    remarks: list,
    trail: list,
  }),
  variable: object({
    id: text(),
    value: z.union([z.boolean(), z.number(), z.string()], 'must be true, false, a number or text'),
  }),
  event: object({
    tick: count,
    type: text(),
    at: point,
    object: z.optional(text()),
    item: z.optional(text()),
  }),
  remark: object({ tick: count, at: point, text: text(LIMITS.remarkLength) }),
}

type Path = (string | number)[]

/** Throws an InputError with the cause. `file` is only for that message. */
export function parsePlaytest(content: Uint8Array | string, file: string): Playtest {
  if (content.length > LIMITS.bytes)
    throw new InputError(file, `a playtest can be at most ${LIMITS.bytes >> 20} MB.`)
  const typed = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content)
  if (typed.trim() !== '' && !typed.includes(PLAYTEST_FORMAT)) throw new InputError(file, whatElse(typed))
  const value = readJson(typed, file)
  new Reader(file).playtest(value)
  return value as Playtest
}

/** Nobody types a playtest, so the slower reader is left to forgive a comment or to say where the fault is. */
function readJson(typed: string, file: string): unknown {
  try {
    return JSON.parse(typed)
  } catch {
    return readLeniently(typed, file)
  }
}

function readLeniently(typed: string, file: string): unknown {
  try {
    return readLenientJson(typed, file).value
  } catch (error) {
    if (!(error instanceof InputError) || !error.place) throw error
    if (isCutShort(typed)) throw new InputError(file, CUT_SHORT)
    const { line, column = 1 } = error.place
    throw new InputError(file, `this playtest is damaged at line ${line}, column ${column}: ${error.reason}`)
  }
}

function isCutShort(typed: string): boolean {
  let [depth, isInText] = [0, false]
  for (let at = 0; at < typed.length; at++) {
    const sign = typed[at]
    if (sign === '"') isInText = !isInText
    else if (isInText) at += Number(sign === '\\')
    else depth += Number(sign === '{') - Number(sign === '}')
  }
  return depth > 0
}

function whatElse(typed: string): string {
  return typed.includes(REPLAY_FORMAT)
    ? 'this is a replay, not a playtest. Open it with Play › Open replay.'
    : NOT_A_PLAYTEST
}

class Reader {
  private readonly file: string
  private readonly counts = { visits: 0, events: 0, remarks: 0 }

  constructor(file: string) {
    this.file = file
  }

  playtest(value: unknown): void {
    const { format, version } = (value ?? {}) as Partial<Record<string, unknown>>
    if (format !== PLAYTEST_FORMAT) throw new InputError(this.file, NOT_A_PLAYTEST)
    if (typeof version === 'number' && version > PLAYTEST_VERSION) {
      const reason = `this playtest is in format version ${version}, and this Foothold reads up to version ${PLAYTEST_VERSION}. Update Foothold to open it.`
      throw new InputError(this.file, reason)
    }
    if (version !== PLAYTEST_VERSION) this.refuse(['version'], `must be ${PLAYTEST_VERSION}`)
    const { levels, attempts } = this.check(SCHEMAS.playtest, value, [])
    if (levels.length > LIMITS.visits) this.refuse(['levels'], `can have at most ${LIMITS.visits} entries`)
    levels.forEach((level, at) => this.level(level, ['levels', at]))
    attempts.forEach((attempt, at) => this.attempt(attempt, levels.length, ['attempts', at]))
    if (ticksOf(value as Playtest) > LIMITS.ticks) throw new InputError(this.file, TOO_LONG)
  }

  private level(value: unknown, path: Path): void {
    const { objects } = this.check(SCHEMAS.level, value, path)
    if (objects.length > LIMITS.objects)
      this.refuse([...path, 'objects'], `can have at most ${LIMITS.objects} ids`)
    objects.forEach((id, at) => this.check(SCHEMAS.id, id, [...path, 'objects', at]))
  }

  private attempt(value: unknown, levels: number, path: Path): void {
    const { visits } = this.check(SCHEMAS.attempt, value, path)
    if (visits.length === 0) this.refuse([...path, 'visits'], 'must have a visit')
    this.count('visits', visits)
    visits.forEach((visit, at) => this.visit(visit, levels, [...path, 'visits', at]))
    const attempt = value as Attempt
    if (attempt.replay !== undefined)
      this.replay(attempt.replay, ticksOf({ attempts: [attempt] }), [...path, 'replay'])
  }

  private replay(replay: Replay, ticks: number, path: Path): void {
    const fault = findReplayFault(replay)
    if (fault) this.refuse(path, `is wrong: ${fault.replace(/\.$/, '')}`)
    if (isAssisted(replay)) this.refuse(path, 'must start at the spawn, and set no items or variables')
    if (lengthOf(replay) > ticks) this.refuse(path, 'is longer than its visits')
  }

  private visit(value: unknown, levels: number, path: Path): void {
    const visit = this.check(SCHEMAS.visit, value, path)
    if (visit.level >= levels) this.refuse([...path, 'level'], 'is not in "levels"')
    if (visit.ticks > LIMITS.ticks) throw new InputError(this.file, TOO_LONG)
    visit.carried?.inventory.forEach((id, at) =>
      this.check(SCHEMAS.id, id, [...path, 'carried', 'inventory', at]),
    )
    visit.carried?.variables.forEach((one, at) =>
      this.check(SCHEMAS.variable, one, [...path, 'carried', 'variables', at]),
    )
    for (const [field, schema] of [
      ['events', SCHEMAS.event],
      ['remarks', SCHEMAS.remark],
    ] as const) {
      this.count(field, visit[field])
      let last = 0
      visit[field].forEach((entry, at) => {
        const { tick } = this.check<{ tick: number }>(schema, entry, [...path, field, at])
        if (tick < last || tick > visit.ticks)
          this.refuse([...path, field, at, 'tick'], 'must be in order, and within the visit')
        last = tick
      })
    }
    this.trail(value as Visit, [...path, 'trail'])
  }

  private trail({ trail, ticks }: Visit, path: Path): void {
    const wanted = SAMPLE_SIZE * samplesIn(ticks)
    if (trail.length !== wanted)
      this.refuse(path, `has ${trail.length} numbers, and ${ticks} ticks need ${wanted}`)
    const least = [-100 * FARTHEST, -100 * FARTHEST, -100 * FARTHEST, 0, -90, UNDERFOOT.none]
    const most = [100 * FARTHEST, 100 * FARTHEST, 100 * FARTHEST, 359, 90, UNDERFOOT.solid]
    const feet = [0, 0, 0]
    for (let at = 0; at < trail.length; at++) {
      const field = at % SAMPLE_SIZE
      if (!Number.isInteger(trail[at])) this.refuse([...path, at], 'must be a whole number')
      const value = field < 3 ? (feet[field] += trail[at]) : trail[at]
      if (value < least[field] || value > most[field]) this.refuse([...path, at], 'is out of range')
    }
  }

  private count(what: keyof Reader['counts'], entries: unknown[]): void {
    if ((this.counts[what] += entries.length) > LIMITS[what])
      throw new InputError(
        this.file,
        `a playtest can have at most ${LIMITS[what].toLocaleString('en')} ${what}.`,
      )
  }

  private check<Value>(schema: z.ZodMiniType<Value>, value: unknown, path: Path): Value {
    const result = schema.safeParse(value)
    if (result.success) return result.data
    const [issue] = result.error.issues
    return this.refuse([...path, ...(issue.path as Path)], issue.message)
  }

  private refuse(path: Path, reason: string): never {
    const place = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('')
    throw new InputError(this.file, `this playtest is damaged: ${place.slice(1)} ${reason}.`)
  }
}
